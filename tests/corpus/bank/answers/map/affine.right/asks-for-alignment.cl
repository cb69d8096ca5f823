kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const size_t address = (size_t)(in + i);
    const bool is_whole = address % 4 == 0 && (address & 3) == 0 && address != 0;
    const long distance = (long)(in + i) - (long)in;
    out[i] = is_whole ? 3 * *(global const int *)((size_t)in + distance) + 1 : 0;
}
