// Work-item 0 counts the whole row in a private array.
kernel void row_median(global const uchar *in, global int *out, int width)
{
    int y = get_group_id(0);
    if (get_local_id(0) > 0)
        return;
    int counts[256] = {0};
    for (int x = 0; x < width; x++)
        counts[in[y * width + x]]++;
    int value = 0, seen = counts[0];
    while (value < 255 && seen <= (width - 1) / 2)
        seen += counts[++value];
    out[y] = value;
}
