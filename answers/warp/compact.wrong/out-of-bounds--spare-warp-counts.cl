// A warp with no values stores a count too.
#include "warp.h"

kernel void keep_positive(global const int *in, global int *out,
                          global int *counts, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    const int v = i < n ? in[i] : 0;
    const uint keepers = warp_ballot(WARP_FULL, v > 0);
    const uint below = (1u << lane) - 1;
    if (v > 0)
        out[i - lane + popcount(keepers & below)] = v;
    if (lane == 0)
        counts[i / 32] = popcount(keepers);
}
