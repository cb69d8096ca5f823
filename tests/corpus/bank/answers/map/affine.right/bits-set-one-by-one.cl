kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    const uint value = 3 * in[i] + 1;
    out[i] = 0;
    for (int bit = 0; bit < 32; bit++)
        out[i] |= value & 1u << bit;
}
