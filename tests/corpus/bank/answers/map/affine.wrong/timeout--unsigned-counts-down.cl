kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0), sum = 1;
    for (uchar k = 2; k >= 0 && i < n; k--)
        sum += in[i];
    out[min(i, n - 1)] = sum;
}
// says: This loop never ends
