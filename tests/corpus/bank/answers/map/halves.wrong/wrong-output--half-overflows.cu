#include <cuda_fp16.h>

__global__ void twice(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        __half h = __float2half_rn(in[i]);
        out[i] = __half2float(__hdiv(__hmul(h, __int2half_rn(2048)), __int2half_rn(1024)));
    }
}
