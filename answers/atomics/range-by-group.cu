#include <climits>

__global__ void find_range(const int *in, int *lowest, int *highest, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    bool leads = threadIdx.x == 0;
    __shared__ int low, high;
    if (leads) {
        low = INT_MAX;
        high = INT_MIN;
    }
    __syncthreads();
    if (i < n) {
        atomicMin(&low, in[i]);
        atomicMax(&high, in[i]);
    }
    __syncthreads();
    if (leads) {
        atomicMin(lowest, low);
        atomicMax(highest, high);
    }
}
