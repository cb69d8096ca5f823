__global__ void scan(const int *in, int *out, int n)
{
}
