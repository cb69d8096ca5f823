#include <climits>

__global__ void largest(const int *in, int *out, int n)
{
    __shared__ int low;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0)
        low = INT_MAX;
    __syncthreads();
    if (i < n)
        atomicMin(&low, -in[i]);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicMax_system(out, -low);
}
