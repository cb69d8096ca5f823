__global__ void sum(const int *in, int *out, int n)
{
}
