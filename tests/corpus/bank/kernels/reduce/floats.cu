__global__ void total(const float *in, float *out, int n)
{
}
