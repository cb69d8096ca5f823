kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = (int)sqrt(9.0f * (n > 0)) * in[i] + 1; // here
}
