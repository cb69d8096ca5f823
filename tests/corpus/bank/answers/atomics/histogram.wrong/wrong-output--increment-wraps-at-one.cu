#include <cstdint>

enum { BINS = 16 };

__global__ void histogram(const uint8_t *in, uint32_t *bins, int n)
{
    __shared__ uint32_t h[BINS];
    for (int b = threadIdx.x; b < BINS; b += blockDim.x)
        h[b] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicInc(h + (in[i] & 15), 1);
    __syncthreads();
    for (int b = threadIdx.x; b < BINS; b += blockDim.x)
        if (h[b])
            atomicAdd(bins + b, h[b]);
}
