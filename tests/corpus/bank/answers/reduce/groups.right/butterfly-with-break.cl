kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), mine = get_global_id(0) < n ? in[get_global_id(0)] : 0, bit = 1;
    while (true) {
        part[lid] = mine;
        barrier(CLK_LOCAL_MEM_FENCE);
        mine += part[lid ^ bit];
        if ((bit *= 2) == get_local_size(0))
            break;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 5)
        out[get_group_id(0)] = mine;
}
