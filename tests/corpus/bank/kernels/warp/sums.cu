__global__ void sums(const int *in, int *out, int n)
{
}
