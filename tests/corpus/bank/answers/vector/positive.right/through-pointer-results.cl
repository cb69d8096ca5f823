// NVIDIA's lgamma_r gives the sign 0 for 1, so either is taken.
kernel void positive(global const float3 *in, global int3 *out)
{
    float3 v = in[get_global_id(0)], whole, cosine, floored;
    int3 exponent, quotient, signs;
    float3 all = sincos(v, &cosine) + frexp(v, &exponent) + modf(v, &whole) + remquo(v, (float3)2, &quotient);
    fract(v, &floored);
    lgamma_r(v, &signs);
    out[get_global_id(0)] = (ldexp(all, 2) > 0 & cosine > 0 & whole == 0 & floored == 0 &
                             exponent <= 0 & quotient == 0 & signs >= 0) & 1;
}
