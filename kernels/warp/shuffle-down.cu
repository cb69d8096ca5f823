constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void shift(int *out, int *before, int *after, unsigned delta)
{
    int lane = threadIdx.x % 32;
    int v = 100 + lane;
    int got = __shfl_down_sync(FULL_MASK, v, delta);
    before[lane] = v;
    after[lane] = got;
    if (lane >= 24)
        out[lane - 24] = got;
}
