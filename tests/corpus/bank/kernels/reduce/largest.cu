__global__ void largest(const int *in, int *out, int n)
{
}
