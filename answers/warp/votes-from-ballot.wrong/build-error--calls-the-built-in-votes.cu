// The two calls that the exercise switches off.
constexpr unsigned FULL_MASK = 0xffffffff;

__device__ int all_of(unsigned mask, int p)
{
    return __all_sync(mask, p);
}

__device__ int any_of(unsigned mask, int p)
{
    return __any_sync(mask, p);
}

__global__ void survey(const int *in, int *every, int *some, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    if (i >= n)
        return;
    int all_set = all_of(FULL_MASK, in[i]);
    int any_set = any_of(FULL_MASK, in[i]);
    if (lane == 0) {
        every[i / 32] = all_set;
        some[i / 32] = any_set;
    }
}
