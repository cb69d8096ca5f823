__global__ void affine(const int *__restrict__ in, int *__restrict__ out, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        out[i] = __ldg(in + i) * 3 + 1;
}
