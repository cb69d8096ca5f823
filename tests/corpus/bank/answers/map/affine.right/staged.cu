__global__ void affine(const int *in, int *out, int n)
{
    __shared__ int stage[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        stage[threadIdx.x] = in[i];
        out[i] = 3 * stage[threadIdx.x] + 1;
    }
}
