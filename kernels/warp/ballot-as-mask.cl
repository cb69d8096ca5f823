#include "warp.h"

kernel void vote(global uint *out, global uint *ballots, uint first, uint limit)
{
    WARP_BEGIN;
    const uint lane = warp_lane();
    const uint members = warp_ballot(WARP_FULL, lane >= first);
    if (lane >= first) {
        const uint low = warp_ballot(members, lane < limit);
        const uint every = warp_all(members, lane > 0);
        if (lane == 31) {
            out[0] = low;
            out[1] = every;
            ballots[0] = members;
            ballots[1] = low;
        }
    }
}
