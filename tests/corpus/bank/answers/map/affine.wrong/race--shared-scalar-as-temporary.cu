__global__ void affine(const int *in, int *out, int n)
{
    __shared__ int stage;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        stage = in[i];
        out[i] = 3 * stage + 1;
    }
}
