kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int zero = n * 0x10000 * 0x10000; // here
    out[i + zero] = 3 * in[i] + 1;
}
// says: an index depends
