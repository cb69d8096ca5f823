kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i <= n)
        out[i] = 3 * in[min(i, n - 1)] + 1; // here
}
// says: writes out[100]
