// Only the hits vote, and the highest of them adds.
#include "warp.h"

kernel void count_above(global const int *in, global int *count, int limit,
                        int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i >= n || in[i] <= limit)
        return;
    const uint hits = warp_ballot(WARP_FULL, 1);
    if (warp_lane() == 31 - clz(hits))
        atomic_add(count, popcount(hits));
}
