#include <cuda_fp16.h>

__global__ void twice(const float *in, float *out, int n)
{
    __shared__ __half s[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[63 - threadIdx.x] = __float2half(i < n ? in[i] : 0.f);
    __syncthreads();
    s[threadIdx.x] = __hmul(s[threadIdx.x], __ushort_as_half(0x4000));
    if (i < n)
        out[i] = __half2float(s[63 - threadIdx.x]);
}
