kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const float seven = 7 * (n > 0);
    out[i] = (int)(21 / seven + 0.5f) * in[i] + (int)floor((seven + 1) / 8);
}
