void triple(const int *restrict from, int *restrict to) { *to = 3 * *from; }
kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    int pair[2] = {in[i]};
    triple(pair, pair + 1);
    triple(pair + 1, pair);
    out[i] = pair[1] + 1;
}
