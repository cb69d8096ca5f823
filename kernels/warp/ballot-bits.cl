#include "warp.h"

kernel void vote(global uint *ballots)
{
    WARP_BEGIN;
    const uint id = get_global_id(0);
    const uint votes = warp_ballot(WARP_FULL, id < 100);
    if (warp_lane() == 0)
        ballots[id / 32] = votes;
}
