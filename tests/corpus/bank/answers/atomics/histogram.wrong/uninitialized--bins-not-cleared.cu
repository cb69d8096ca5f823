__global__ void histogram(const unsigned char *in, unsigned *bins, int n)
{
    __shared__ unsigned own[16];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&own[in[i] % 16], 1);
    __syncthreads();
    if (t < 16)
        atomicAdd(&bins[t], own[t]);
}
