kernel void affine(global const int *in, global int *out, int n)
{
    if (get_global_id(0) == 0)
        for (int i; i < n; i++) // here
            out[i] = 3 * in[i] + 1;
}
