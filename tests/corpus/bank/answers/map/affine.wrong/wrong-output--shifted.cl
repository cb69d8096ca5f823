kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = 3 * in[max(i - 1, 0)] + 1;
}
// says: one place too late
