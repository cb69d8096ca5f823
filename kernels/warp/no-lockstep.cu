constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void swap_neighbours(int *out)
{
    __shared__ int cells[32];
    int lane = threadIdx.x % 32;
    cells[lane] = 10 * lane;
    if (__any_sync(FULL_MASK, lane == 0)) {
        int theirs = cells[lane ^ 1];
        if (lane < 4)
            out[lane] = theirs;
    }
}
