int at(const int *values, uint k) { return values[k - 1]; } // here
kernel void affine(global const int *in, global int *out, int n)
{
    int terms[2] = {1, 1}, i = get_global_id(0);
    if (i < n)
        out[i] = 3 * in[i] + 1 + 0 * at(terms, i % 2);
}
