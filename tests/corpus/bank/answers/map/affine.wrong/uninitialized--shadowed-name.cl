kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    for (int k = 0; k < 1; k++) {
        int x2 = 0;
    }
    int x2;
    if (i < n)
        out[i] = 3 * in[i] + 1 + x2;
}
// says: `x2` is used while it has no value
