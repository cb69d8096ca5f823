#include <cassert>

__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    assert(n > 0);
    if (i < n)
        out[i] = in[i] + in[i] * 2 + 1;
}
