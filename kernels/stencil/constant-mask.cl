kernel void convolve(global const int *in, global const int *mask,
                     global int *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k < 7; k++)
        sum += mask[k] * in[i + k - 3];
    out[i] = sum;
}
