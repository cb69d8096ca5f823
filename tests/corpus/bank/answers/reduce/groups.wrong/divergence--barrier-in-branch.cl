kernel void sum(global const int *in, global int *out, local int *part, int n)
{
    int lid = get_local_id(0), i = get_global_id(0);
    part[lid] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2)
        if (lid < step) {
            part[lid] += part[lid + step];
            barrier(CLK_LOCAL_MEM_FENCE); // here
        }
    if (lid == 0)
        out[get_group_id(0)] = part[0];
}
