// tune wg = 48
kernel void row_peak(global const int *in, global int *out, local int2 *part, int width)
{
    int y = get_group_id(0);
    int lid = get_local_id(0), size = get_local_size(0);
    // Leave the first column of row y's largest value in out[y].
}
