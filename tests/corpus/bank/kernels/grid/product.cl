kernel void product(global const float *a, global const float *b, global float *c, int n)
{
}
