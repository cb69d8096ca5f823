kernel void rearrange(global const int4 *in, global int4 *out)
{
    int4 v = in[0];
    v.xz = v.wx;
    out[0] = (int4)(v.hi, v.even);
}
