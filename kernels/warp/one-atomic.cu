constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void count_above(const int *in, int *count, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > limit)
        atomicAdd(count, 1);
}
