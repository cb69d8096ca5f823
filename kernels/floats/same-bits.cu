__global__ void take_apart(unsigned *out, int m)
{
    float x = -m;
    unsigned bits = __float_as_uint(x);
    out[0] = bits >> 31;
    out[1] = (bits >> 23) & 0xFF;
    out[2] = (bits >> 19) & 0xF;
}
