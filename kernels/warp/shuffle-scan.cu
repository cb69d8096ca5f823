constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void scan_warps(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    // Your code here.
}
