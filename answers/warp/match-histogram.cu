constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void histogram(const int *in, int *bins, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    unsigned present = __ballot_sync(FULL_MASK, i < n);
    if (i >= n)
        return;
    int bin = in[i];
    unsigned peers = __match_any_sync(present, bin);
    if (lane == __ffs(peers) - 1)
        atomicAdd(&bins[bin], __popc(peers));
}
