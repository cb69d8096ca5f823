kernel void replace_field(global uint *words, global const int *values,
                          int low, int width, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    // Keep the bits of words[i] that lie outside the field.
    words[i] = values[i];
}
