// Picks one work-item in each work-group, not in each warp.
#include "warp.h"

kernel void count_above(global const int *in, global int *count, int limit,
                        int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint votes = warp_ballot(WARP_FULL, i < n && in[i] > limit);
    if (get_local_id(0) == 0 && votes != 0)
        atomic_add(count, popcount(votes));
}
