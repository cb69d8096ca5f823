kernel void clear_range(global int *out, int first, int end)
{
    int i = get_global_id(0);
    if ((i >= first) & (i < end))
        out[i] = 0;
}
