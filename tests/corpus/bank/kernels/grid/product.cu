__global__ void product(const float *a, const float *b, float *c, int n)
{
}
