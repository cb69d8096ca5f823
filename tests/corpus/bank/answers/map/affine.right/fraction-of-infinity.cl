// The fraction of infinity is 0.
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    float whole;
    if (i < n)
        out[i] = 3 * in[i] + 1 + (fract(INFINITY + i, &whole) > 0.5f);
}
