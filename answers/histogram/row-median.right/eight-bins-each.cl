// Each work-item finds how many values come before its eight bins, and tests those.
kernel void row_median(global const uchar *in, global int *out, int width)
{
    int y = get_group_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    local int counts[256];
    for (int bin = lid; bin < 256; bin += size)
        counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = lid; x < width; x += size)
        atomic_inc(&counts[in[y * width + x]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    local int totals[32];
    int total = 0;
    for (int k = 0; k < 8; k++)
        total += counts[8 * lid + k];
    totals[lid] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    int index = (width - 1) / 2;
    for (int k = 0; k < lid; k++)
        index -= totals[k];
    for (int bin = 8 * lid; bin < 8 * lid + 8; bin++) {
        if (index >= 0 && index < counts[bin])
            out[y] = bin;
        index -= counts[bin];
    }
}
