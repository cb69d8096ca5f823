kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i];
}
// says: copy of `in`
