kernel void row_median(global const uchar *in, global int *out, int width)
{
    int y = get_group_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    // Leave the median of row y in out[y].
}
