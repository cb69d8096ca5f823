kernel void affine(global const int *in, global int *out, int n)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = 3 * in[i] + (convert_uint2((float2)(-1.0f - i)).y != 0); // here
}
// says: does not fit
