kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    uint lid = get_local_id(0);
    part[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = 1; step < get_local_size(0); step *= 2) {
        if (get_local_id(0) + step < get_local_size(0) && get_local_id(0) % (2 * step) == 0)
            part[lid] += part[lid + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        out[get_group_id(0)] = part[0];
}
