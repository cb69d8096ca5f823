constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void vote(unsigned *out, unsigned *ballots)
{
    int id = threadIdx.x;
    int lane = threadIdx.x % 32;
    unsigned votes = __ballot_sync(FULL_MASK, 1);
    unsigned every = __all_sync(FULL_MASK, 1);
    if (lane == 0)
        ballots[id / 32] = votes;
    if (id == blockDim.x - 1) {
        out[0] = votes;
        out[1] = every;
    }
}
