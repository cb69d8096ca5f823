__global__ void twice(const float *in, float *out, int n)
{
}
