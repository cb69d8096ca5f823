kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] += 3 * in[i] + 1; // here
}
// says: reads out[0] before anything has been written
