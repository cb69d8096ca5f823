#include <cuda_fp16.h>

__global__ void twice(const float *in, float *out, int n)
{
    __shared__ __half s[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[threadIdx.x] = __float2half(0.f);
    if (i >= n)
        return;
    for (int k = 0; k < 2; k++)
        atomicAdd(&s[threadIdx.x], __float2half(in[i]));
    out[i] = __half2float(s[threadIdx.x]);
}
