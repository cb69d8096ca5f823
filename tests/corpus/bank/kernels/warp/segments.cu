__global__ void segments(const int *in, int *out)
{
}
