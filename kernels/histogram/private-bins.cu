__global__ void histogram(const unsigned char *in, int *counts, int bins, int n)
{
    extern __shared__ int mine[];
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        atomicAdd(&counts[in[i]], 1);
}
