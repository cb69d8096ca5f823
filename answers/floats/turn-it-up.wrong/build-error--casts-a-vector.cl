// A cast cannot convert between vector types.
kernel void amplify(global const short2 *in, global short2 *out, float gain, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float2 scaled = (float2)in[i] * gain;
    out[i] = convert_short2_sat_rte(scaled);
}
