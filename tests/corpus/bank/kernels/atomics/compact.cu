__global__ void keep(const int *in, int *out, int *count, int n)
{
}
