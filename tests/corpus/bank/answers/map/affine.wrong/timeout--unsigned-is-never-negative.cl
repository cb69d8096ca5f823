kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    int sum = 1;
    for (uint k = 2; k >= 0; k--)
        sum += in[i];
    out[i] = sum;
}
// says: This loop never ends
