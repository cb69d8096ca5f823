kernel void group_sums(global const int *in, global int *out, local int *part, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0);
    part[lid] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 32; step /= 2) {
        if (lid < step)
            part[lid] += part[lid + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    // Only one warp is left, and it runs in step.
    if (lid < 32) {
        part[lid] += part[lid + 32];
        part[lid] += part[lid + 16];
        part[lid] += part[lid + 8];
        part[lid] += part[lid + 4];
        part[lid] += part[lid + 2];
        part[lid] += part[lid + 1];
    }
    if (lid == 0)
        out[get_group_id(0)] = part[0];
}
