// Lane 0 counts for its whole warp, with no vote.
#include "warp.h"

kernel void count_above(global const int *in, global int *count, int limit,
                        int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (warp_lane() > 0)
        return;
    int hits = 0;
    for (int k = i; k < min(i + 32, n); k++)
        hits += in[k] > limit;
    atomic_add(count, hits);
}
