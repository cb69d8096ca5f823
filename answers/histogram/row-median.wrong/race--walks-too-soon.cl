// Work-item 0 reads the bins while others still count.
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
    if (lid == 0) {
        int value = 0, seen = counts[0];
        while (value < 255 && seen <= (width - 1) / 2)
            seen += counts[++value];
        out[y] = value;
    }
}
