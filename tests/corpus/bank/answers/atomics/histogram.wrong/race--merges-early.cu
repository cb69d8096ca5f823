__global__ void histogram(const unsigned char *in, unsigned *bins, int n)
{
    __shared__ unsigned own[16];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    if (t < 16)
        own[t] = 0;
    __syncthreads();
    if (i < n)
        atomicAdd(&own[in[i] % 16], 1);
    if (t < 16)
        atomicAdd(&bins[t], own[t]);
}
