__global__ void histogram(const unsigned char *in, unsigned *bins, int n)
{
    __shared__ unsigned left[16];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x < 16)
        left[threadIdx.x] = 1000;
    __syncthreads();
    if (i < n)
        atomicDec(&left[in[i] & 15], 1000);
    __syncthreads();
    if (threadIdx.x < 16)
        atomicAdd(bins + threadIdx.x, 1000 - left[threadIdx.x]);
}
