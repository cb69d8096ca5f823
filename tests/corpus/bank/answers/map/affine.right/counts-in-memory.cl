kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    int rounds[1] = {0};
    while (rounds[i / n] < 200000)
        rounds[i / n]++;
    out[i] = 3 * in[i] + rounds[0] / 200000;
}
