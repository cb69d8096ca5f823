#include "warp.h"

// Every lane of a whole warp calls this, and each gets the largest v.
int largest_in_warp(int v)
{
    for (uint bit = 16; bit > 0; bit /= 2)
        v = max(v, warp_shuffle_xor(WARP_FULL, v, bit));
    return v;
}

kernel void max_groups(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    local int partial[32];
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    const uint warp = get_local_id(0) / 32;
    // Your code here.
}
