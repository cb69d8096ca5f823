__global__ void total(const int *in, int *out, int *state, int n)
{
}
