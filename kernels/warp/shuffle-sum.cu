constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void sum_warps(const float *in, float *sums, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    // Your code here.
}
