kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    int bias;
    if (i != 77)
        bias = 1;
    if (i < n)
        out[i] = 3 * in[i] + bias; // here
}
// says: `bias` is used while it has no value
