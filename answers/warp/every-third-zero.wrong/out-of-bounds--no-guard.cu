// Reads past the end of a short stretch.
constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void thirds_are_zero(const int *in, int *clear, int n)
{
    int warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    int i = 96 * warp + 3 * lane;
    int all_zero = __all_sync(FULL_MASK, in[i] == 0);
    if (lane == 0)
        clear[warp] = all_zero;
}
