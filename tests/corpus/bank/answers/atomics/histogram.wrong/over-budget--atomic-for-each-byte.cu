__global__ void histogram(const unsigned char *in, unsigned *bins, int n)
{
    __shared__ unsigned char bytes[64];
    int first = blockIdx.x * 64, size = min(64, n - first);
    if (threadIdx.x < size)
        bytes[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    if (threadIdx.x >= 16)
        return;
    unsigned count = 0;
    for (int k = 0; k < size; k++)
        if ((bytes[k] & 15) == threadIdx.x)
            atomicAdd(&bins[threadIdx.x], 1);
    atomicAdd(&bins[threadIdx.x], count);
}
