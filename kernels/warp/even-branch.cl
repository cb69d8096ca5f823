#include "warp.h"

kernel void count_votes(global uint *counts, global uint *ballots)
{
    WARP_BEGIN;
    const uint id = get_global_id(0);
    const uint even = warp_ballot(WARP_FULL, id % 2 == 0);
    if (id % 2 == 0) {
        const uint votes = warp_ballot(even, id < 100);
        if (warp_lane() == 0) {
            ballots[id / 32] = votes;
            counts[id / 32] = popcount(votes);
        }
    }
}
