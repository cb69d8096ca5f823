// A signed shift spreads the sign into a mask of the bits to flip.
kernel void make_keys(global const float *in, global uint *keys, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int bits = as_int(in[i]);
    keys[i] = as_uint(bits) ^ (as_uint(bits >> 31) | 0x80000000u);
}
