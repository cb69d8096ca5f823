kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    uchar rounds[1] = {0};
    while (rounds[i / n] < 300)
        rounds[i / n]++;
    out[i] = 0;
}
// says: This loop never ends
