__global__ void affine(const int *in, int *out, int n)
{
    int i = threadIdx.x;
    if (i < n)
        out[i] = 3 * in[i] + 1;
}
