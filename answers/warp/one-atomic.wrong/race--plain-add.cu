// One lane in each warp is still several threads.
constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void count_above(const int *in, int *count, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    unsigned votes = __ballot_sync(FULL_MASK, i < n && in[i] > limit);
    if (lane == 0 && votes != 0)
        count[0] += __popc(votes);
}
