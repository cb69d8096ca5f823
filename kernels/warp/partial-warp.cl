#include "warp.h"

kernel void vote(global uint *out, global uint *ballots)
{
    WARP_BEGIN;
    const uint id = get_local_id(0);
    const uint votes = warp_ballot(WARP_FULL, 1);
    const uint every = warp_all(WARP_FULL, 1);
    if (warp_lane() == 0)
        ballots[id / 32] = votes;
    if (id == get_local_size(0) - 1) {
        out[0] = votes;
        out[1] = every;
    }
}
