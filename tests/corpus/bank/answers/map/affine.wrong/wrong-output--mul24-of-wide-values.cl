kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = mul24(in[i] * 65536, 3) / 65536 + 1; // here
}
// says: 24 bits
