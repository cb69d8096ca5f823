kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int one = one + 1; // here
    if (i < n)
        out[i] = 3 * in[i] + one;
}
