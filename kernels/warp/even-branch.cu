constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void count_votes(unsigned *counts, unsigned *ballots)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    unsigned even = __ballot_sync(FULL_MASK, id % 2 == 0);
    if (id % 2 == 0) {
        unsigned votes = __ballot_sync(even, id < 100);
        if (lane == 0) {
            ballots[id / 32] = votes;
            counts[id / 32] = __popc(votes);
        }
    }
}
