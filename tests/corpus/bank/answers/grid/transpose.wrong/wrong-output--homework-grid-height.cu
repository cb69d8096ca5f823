#include <stdio.h>
#include <stdlib.h>
#include "cuda_runtime.h"
#include "device_launch_parameters.h"

#define AT(r, c, length) ((r) * (length) + (c))

__global__ void transpose(const float *in, float *out, int w, int h)
{
    int block = blockIdx.y * gridDim.y + blockIdx.x;
    int i = block * 256 + threadIdx.y * 16 + threadIdx.x;
    if (blockIdx.x < gridDim.y && i < w * h && blockIdx.y == 0)
        out[i] = in[AT(i % h, i / h, w)];
}

int main(void)
{
    float *in, *out, ms;
    cudaEvent_t start, stop;
    cudaMalloc((void **)&in, 4096);
    cudaMalloc((void **)&out, 4096);
    cudaMemset(in, 0, 4096);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    dim3 block(16, 16), grid(2, 2);
    cudaEventRecord(start);
    transpose<<<grid, block, 0, 0>>>(in, out, 32, 32);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms, start, stop);
    printf("%f ms\n", ms);
    return EXIT_SUCCESS;
}
