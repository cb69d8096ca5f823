kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int größe = 3, 步 = 1;
    out[i] = größe * in[i] + 步;
}
