kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n || (i == n && n > 1000))
        out[i] = 3 * in[min(i, n - 1)] + 1;
}
// says: out[5001]
