kernel void total(global const float *in, global float *out, int n)
{
}
