constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void vote(int *out, unsigned *ballots)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    int every = __all_sync(FULL_MASK, id < 100);
    int some = __any_sync(FULL_MASK, id < 100);
    unsigned votes = __ballot_sync(FULL_MASK, id < 100);
    if (lane == 31) {
        out[id / 32] = every;
        out[4 + id / 32] = some;
        ballots[id / 32] = votes;
    }
}
