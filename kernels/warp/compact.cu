constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void keep_positive(const int *in, int *out, int *counts, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    // Your code here.
}
