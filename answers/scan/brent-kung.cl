kernel void scan(global const int *in, global int *out, local int *sums, int n)
{
    int lid = get_local_id(0), size = get_local_size(0);
    int cells = 2 * size, first = get_group_id(0) * cells;
    for (int k = lid; k < cells; k += size)
        sums[k] = first + k < n ? in[first + k] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    // Up-sweep: sum stretches of 2, 4, 8, ... cells into their last cell.
    for (int step = 1; step < cells; step *= 2) {
        int k = (lid + 1) * 2 * step - 1;
        if (k < cells)
            sums[k] += sums[k - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    // Down-sweep: pass finished totals to the cells between them.
    for (int step = size / 2; step > 0; step /= 2) {
        int k = (lid + 1) * 2 * step - 1;
        if (k + step < cells)
            sums[k + step] += sums[k];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int k = lid; k < cells && first + k < n; k += size)
        out[first + k] = sums[k];
}
