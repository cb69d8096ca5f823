kernel void overlaps(global const int3 *low, global const int3 *high,
                     global int *out, int3 view_low, int3 view_high, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = all(low[i] <= view_high) && all(view_low <= high[i]);
}
