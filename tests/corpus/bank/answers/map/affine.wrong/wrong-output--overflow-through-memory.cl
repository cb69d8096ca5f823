kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    int kept[2];
    kept[i % 2] = INT_MAX + n; // here
    out[i] = kept[i % 2] < 0 ? 3 * in[i] + 1 : 0;
}
