kernel void affine(global const int *in, global int *out, int n)
{
    for (int i = 0; i < n; i++) {
        out[i] = 3 * in[i];
        out[i] += 1;
    }
}
