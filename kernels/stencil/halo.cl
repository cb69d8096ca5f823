kernel void window_sum(global const int *in, global int *out, local int *tile,
                       int radius, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int sum = 0;
    for (int k = -radius; k <= radius; k++)
        sum += in[clamp(i + k, 0, n - 1)];
    out[i] = sum;
}
