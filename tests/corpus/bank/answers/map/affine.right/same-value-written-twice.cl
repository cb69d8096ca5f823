kernel void affine(global const int *in, global int *out, int n)
{
    int i = min((int)get_global_id(0), n - 1);
    out[i] = 3 * in[i] + 1;
}
