kernel void round_ties(global int *out, int a, int b)
{
    float x = a + 0.5f;
    float y = -(b + 0.5f);
    out[0] = (int)y;
    out[1] = (int)floor(y);
    out[2] = convert_int_rtp(x);
    out[3] = convert_int_rte(x);
}
