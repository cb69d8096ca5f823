__global__ void total(const int *in, int *out, int *state, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicSub(out, -in[i]);
}
