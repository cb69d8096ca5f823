kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = (int)(log(8.0f * (n > 0)) / log(2.0f * (n > 0))) * in[i] + 1;
}
