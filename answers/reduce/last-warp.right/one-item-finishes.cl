// Saves the barriers safely: one work-item adds the last 64 cells.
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
    if (lid == 0) {
        int sum = 0;
        for (int k = 0; k < 64; k++)
            sum += part[k];
        out[get_group_id(0)] = sum;
    }
}
