kernel void take_apart(global uint *out, int m)
{
    float x = -m;
    uint bits = as_uint(x);
    out[0] = bits >> 31;
    out[1] = (bits >> 23) & 0xFF;
    out[2] = (bits >> 19) & 0xF;
}
