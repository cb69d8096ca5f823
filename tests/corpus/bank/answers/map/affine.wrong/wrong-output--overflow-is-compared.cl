kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int big = INT_MAX - 1 + 2 * n; // here
    out[i] = big < 0 ? 3 * in[i] + 1 : 0;
}
// says: overflows a signed integer
