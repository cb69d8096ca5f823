kernel void negate(global const int *in, global int *out, int n)
{
    int k = get_global_id(0);
    int first = 4 * k;
    if (first + 3 < n)
        vstore4(-vload4(0, in + first), 0, out + first);
    if (k < n % 4)
        out[n - 1 - k] = -in[n - 1 - k];
}
