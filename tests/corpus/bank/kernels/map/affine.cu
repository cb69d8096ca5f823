__global__ void affine(const int *in, int *out, int n)
{
}
