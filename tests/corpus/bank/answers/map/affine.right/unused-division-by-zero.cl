kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int share = 1000 / (i % 5), rest = INT_MIN % (i % 2 - 1);
    if (i < n)
        out[i] = 3 * in[i] + 1 + (i % 5 ? share - share : 0);
}
