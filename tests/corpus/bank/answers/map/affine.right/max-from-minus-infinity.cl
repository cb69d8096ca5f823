kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = 3 * in[i] + (int)max(-INFINITY, (float)(n > 0));
}
