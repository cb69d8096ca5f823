kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    float whole;
    if (i < n)
        out[i] = 3 * in[i] + (fract(INFINITY + i, &whole) > 0.5f);
}
