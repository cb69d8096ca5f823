kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    int k = 0, sum = 1;
    if (i % 2)
        goto odd;
    for (; k < 3; k++) {
    odd:
        sum += in[i];
    }
    out[i] = sum;
}
