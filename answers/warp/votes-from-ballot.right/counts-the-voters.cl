// Asks first who is there.
#include "warp.h"

int all_of(uint mask, int p)
{
    const uint present = warp_ballot(mask, 1);
    return warp_ballot(mask, p) == present;
}

int any_of(uint mask, int p)
{
    return popcount(warp_ballot(mask, p)) > 0;
}

kernel void survey(global const int *in, global int *every, global int *some,
                   int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int all_set = all_of(WARP_FULL, in[i]);
    const int any_set = any_of(WARP_FULL, in[i]);
    if (warp_lane() == 0) {
        every[i / 32] = all_set;
        some[i / 32] = any_set;
    }
}
