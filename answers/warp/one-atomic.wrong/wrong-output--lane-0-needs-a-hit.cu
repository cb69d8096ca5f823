// A warp counts only if its lane 0 has a hit.
constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void count_above(const int *in, int *count, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    int hit = i < n && in[i] > limit;
    unsigned votes = __ballot_sync(FULL_MASK, hit);
    if (hit && lane == 0)
        atomicAdd(count, __popc(votes));
}
