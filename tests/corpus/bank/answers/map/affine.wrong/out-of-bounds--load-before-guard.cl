kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0), x = in[i]; // here
    if (i < n)
        out[i] = 3 * x + 1;
}
