#include "warp.h"

kernel void vote(global int *out, global uint *ballots)
{
    WARP_BEGIN;
    const uint id = get_global_id(0);
    const int every = warp_all(WARP_FULL, id < 100);
    const int some = warp_any(WARP_FULL, id < 100);
    const uint votes = warp_ballot(WARP_FULL, id < 100);
    if (warp_lane() == 31) {
        out[id / 32] = every;
        out[4 + id / 32] = some;
        ballots[id / 32] = votes;
    }
}
