__global__ void histogram(const unsigned char *in, unsigned *bins, int n)
{
}
