constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void thirds_are_zero(const int *in, int *clear, int n)
{
    int warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    int all_zero = 1;
    for (int round = 0; round < 3; round++) {
        int i = 96 * warp + 32 * round + lane;
        unsigned nonzero = __ballot_sync(FULL_MASK, i < n && in[i] != 0);
        unsigned thirds = __ballot_sync(FULL_MASK, i % 3 == 0);
        if (nonzero & thirds)
            all_zero = 0;
    }
    if (lane == 0)
        clear[warp] = all_zero;
}
