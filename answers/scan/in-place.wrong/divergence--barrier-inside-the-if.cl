// The work-items below step skip the new barrier.
kernel void scan_groups(global const int *in, global int *out, local int *sums, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    sums[lid] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < size; step *= 2) {
        if (lid >= step) {
            int left = sums[lid - step];
            barrier(CLK_LOCAL_MEM_FENCE);
            sums[lid] += left;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        out[i] = sums[lid];
}
