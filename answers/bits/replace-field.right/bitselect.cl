// Makes the mask in 64 bits, and merges with bitselect.
kernel void replace_field(global uint *words, global const int *values,
                          int low, int width, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint mask = ((1UL << width) - 1) << low;
    words[i] = bitselect(words[i], (uint)values[i] << low, mask);
}
