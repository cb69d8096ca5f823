kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[n - 1 - i] = 3 * in[i] + 1;
}
// says: reverse
