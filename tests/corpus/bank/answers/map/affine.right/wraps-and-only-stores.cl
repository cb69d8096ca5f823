kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int big = (n + 4) * 0x40000001;
    out[i] = 3 * in[i] + 1 + big - big;
}
