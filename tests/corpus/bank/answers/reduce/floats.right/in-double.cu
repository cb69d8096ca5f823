__global__ void total(const float *in, float *out, int n)
{
    __shared__ double wide;
    if (!threadIdx.x)
        wide = 0.0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd_block(&wide, (double)in[i]);
    __syncthreads();
    if (!threadIdx.x)
        atomicAdd(out, (float)wide);
}
