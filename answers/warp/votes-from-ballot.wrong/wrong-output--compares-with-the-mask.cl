// Lanes that have returned give no bit, so the last warp is never unanimous.
#include "warp.h"

int all_of(uint mask, int p)
{
    return warp_ballot(mask, p) == mask;
}

int any_of(uint mask, int p)
{
    return warp_ballot(mask, p) != 0;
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
