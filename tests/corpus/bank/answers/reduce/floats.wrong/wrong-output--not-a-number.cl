kernel void total(global const float *in, global float *out, int n)
{
    *out = in[0] * 0 / 0;
}
// says: NaN
