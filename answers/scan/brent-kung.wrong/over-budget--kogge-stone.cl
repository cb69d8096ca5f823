// A Kogge-Stone scan is right, but does more work.
kernel void scan(global const int *in, global int *out, local int *sums, int n)
{
    int lid = get_local_id(0), size = get_local_size(0);
    int cells = 2 * size, first = get_group_id(0) * cells;
    for (int k = lid; k < cells; k += size)
        sums[k] = first + k < n ? in[first + k] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < cells; step *= 2) {
        int low = lid >= step ? sums[lid - step] : 0;
        int high = sums[lid + size - step];
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[lid] += low;
        sums[lid + size] += high;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int k = lid; k < cells && first + k < n; k += size)
        out[first + k] = sums[k];
}
