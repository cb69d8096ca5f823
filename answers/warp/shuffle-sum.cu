constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void sum_warps(const float *in, float *sums, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    float sum = i < n ? in[i] : 0.0f;
    for (int delta = 16; delta > 0; delta /= 2)
        sum += __shfl_down_sync(FULL_MASK, sum, delta);
    if (lane == 0 && i < n)
        sums[i / 32] = sum;
}
