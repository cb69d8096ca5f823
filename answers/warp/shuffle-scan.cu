constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void scan_warps(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    int sum = i < n ? in[i] : 0;
    for (int delta = 1; delta < 32; delta *= 2) {
        int below = __shfl_up_sync(FULL_MASK, sum, delta);
        if (lane >= delta)
            sum += below;
    }
    if (i < n)
        out[i] = sum;
}
