// Rounds to int, and then keeps only the low 16 bits.
kernel void amplify(global const short2 *in, global short2 *out, float gain, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float2 scaled = convert_float2(in[i]) * gain;
    out[i] = convert_short2(convert_int2_rte(scaled));
}
