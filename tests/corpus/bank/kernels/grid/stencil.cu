__global__ void around(const short *in, short *out, int3 size)
{
}
