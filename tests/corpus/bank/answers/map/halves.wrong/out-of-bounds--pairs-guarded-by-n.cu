#include <cuda_fp16.h>

__global__ void twice(const float *in, float *out, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n) {
        __half2 h = __float22half2_rn(((const float2 *)in)[k]);
        h = __hadd2(h, h);
        out[2 * k] = __low2float(h);
        out[2 * k + 1] = __high2float(h);
    }
}
