constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void vote(unsigned *out, unsigned *ballots, unsigned first,
                     unsigned limit)
{
    unsigned lane = threadIdx.x % 32;
    unsigned members = __ballot_sync(FULL_MASK, lane >= first);
    if (lane >= first) {
        unsigned low = __ballot_sync(members, lane < limit);
        unsigned every = __all_sync(members, lane > 0);
        if (lane == 31) {
            out[0] = low;
            out[1] = every;
            ballots[0] = members;
            ballots[1] = low;
        }
    }
}
