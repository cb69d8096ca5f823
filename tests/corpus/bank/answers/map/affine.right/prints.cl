kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i == 3)
        printf("%s %d %5.2f %v2d %lu %c%%\n", "at", i, 1.5f, (int2)(1, 2), get_global_size(0), 'x');
    if (i < n)
        out[i] = 3 * in[i] + 1;
}
