__global__ void histogram(const unsigned char *in, int *counts, int bins, int n)
{
    extern __shared__ int mine[];
    int tid = threadIdx.x;
    for (int bin = tid; bin < bins; bin += blockDim.x)
        mine[bin] = 0;
    __syncthreads();
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        atomicAdd(&mine[in[i]], 1);
    __syncthreads();
    for (int bin = tid; bin < bins; bin += blockDim.x)
        atomicAdd(&counts[bin], mine[bin]);
}
