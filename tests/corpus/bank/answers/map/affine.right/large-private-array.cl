kernel void affine(global const int *in, global int *out, int n)
{
    int table[20000], i = get_global_id(0);
    if (i < n) {
        table[i] = in[i];
        out[i] = table[i] * 3 + 1;
    }
}
