kernel void negate(global const int *in, global int *out, int n)
{
    int k = get_global_id(0);
    int first = 4 * k;
    if (first + 4 <= n)
        vstore4(-vload4(k, in), k, out);
}
