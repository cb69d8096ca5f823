#include <cuda_fp16.h>

__global__ void twice(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    half h = in[i];
    h += h;
    out[i] = h;
}
