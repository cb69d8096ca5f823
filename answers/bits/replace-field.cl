kernel void replace_field(global uint *words, global const int *values,
                          int low, int width, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint mask = UINT_MAX >> (32 - width) << low;
    uint field = (uint)values[i] << low;
    words[i] = (words[i] & ~mask) | (field & mask);
}
