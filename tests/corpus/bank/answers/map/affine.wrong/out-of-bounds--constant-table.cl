constant int ones[4] = {1, 1, 1, 1};
kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = 3 * in[i] + (ones[i % 5] | 1); // here
}
// says: ones[4]
