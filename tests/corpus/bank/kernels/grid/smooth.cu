__global__ void smooth(const int *in, int *out, int n)
{
}
