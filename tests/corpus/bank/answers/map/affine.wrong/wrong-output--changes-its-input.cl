kernel void affine(global int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = (in[i] *= 3) + 1;
}
// says: `in` was changed
