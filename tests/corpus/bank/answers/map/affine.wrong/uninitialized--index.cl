kernel void affine(global const int *in, global int *out, int n)
{
    int i;
    if (get_global_id(0) == 0)
        out[i] = 3 * in[i] + 1; // here
}
