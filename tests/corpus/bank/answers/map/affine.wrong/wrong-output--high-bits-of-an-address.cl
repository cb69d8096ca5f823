kernel void affine(global const int *in, global int *out, int n)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = 3 * in[i] + 1 + ((size_t)in >> 12 & 1); // here
}
// says: takes an address as a number
