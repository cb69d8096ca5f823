kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int4 ones = (int4)(1);
    if (i < n)
        out[i] = 3 * in[i] + 1 + 0 * ones[i % 5]; // here
}
