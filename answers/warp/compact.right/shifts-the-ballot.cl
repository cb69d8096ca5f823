// Spare work-items return, and a shift drops the higher lanes.
#include "warp.h"

kernel void keep_positive(global const int *in, global int *out,
                          global int *counts, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    if (i >= n)
        return;
    const uint keepers = warp_ballot(WARP_FULL, in[i] > 0);
    if (in[i] > 0)
        out[i / 32 * 32 + popcount(keepers << (31 - lane)) - 1] = in[i];
    if (lane == 0)
        counts[i / 32] = popcount(keepers);
}
