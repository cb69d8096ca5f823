kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), step = get_local_size(0);
    part[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
again:
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!(step >>= 1)) {
        if (lid == 0)
            out[get_group_id(0)] = part[0];
        return;
    }
    if (lid >= step)
        goto again;
    part[lid] += part[lid + step];
    goto again;
}
