__global__ void total(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0)
        *out = 0;
    __syncthreads();
    if (i < n)
        atomicAdd(out, in[i]);
}
