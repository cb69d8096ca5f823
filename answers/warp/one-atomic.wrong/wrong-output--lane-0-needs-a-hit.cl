// A warp counts only if its lane 0 has a hit.
#include "warp.h"

kernel void count_above(global const int *in, global int *count, int limit,
                        int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const int hit = i < n && in[i] > limit;
    const uint votes = warp_ballot(WARP_FULL, hit);
    if (hit && warp_lane() == 0)
        atomic_add(count, popcount(votes));
}
