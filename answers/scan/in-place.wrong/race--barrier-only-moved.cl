// The next round reads before this one has written.
kernel void scan_groups(global const int *in, global int *out, local int *sums, int n)
{
    int i = get_global_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    sums[lid] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < size; step *= 2) {
        int left = lid >= step ? sums[lid - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[lid] += left;
    }
    if (i < n)
        out[i] = sums[lid];
}
