__global__ void masks(const unsigned *in, unsigned *out, int n)
{
}
