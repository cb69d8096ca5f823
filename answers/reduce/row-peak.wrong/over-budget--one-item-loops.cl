// Work-item 0 searches the whole row alone.
// tune wg = 48
kernel void row_peak(global const int *in, global int *out, local int2 *part, int width)
{
    int y = get_group_id(0);
    if (get_local_id(0) > 0)
        return;
    int best = in[y * width], column = 0;
    for (int x = 1; x < width; x++) {
        int value = in[y * width + x];
        if (value > best) {
            best = value;
            column = x;
        }
    }
    out[y] = column;
}
