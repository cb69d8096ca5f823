// 1u << 32 is 1, so the widest field gets an empty mask.
kernel void replace_field(global uint *words, global const int *values,
                          int low, int width, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint mask = ((1u << width) - 1) << low;
    uint field = (uint)values[i] << low;
    words[i] = (words[i] & ~mask) | (field & mask);
}
