#include "warp.h"
kernel void keep(global const int *in, global int *out, global int *count, int n)
{
    WARP_BEGIN;
    int i = get_global_id(0);
    if (i >= n)
        return;
    uint keepers = warp_ballot(WARP_FULL, in[i] > 0);
    if (in[i] > 0) {
        int leader = 31 - clz(keepers), base;
        if (warp_lane() == leader)
            base = atomic_add(count, popcount(keepers));
        base = warp_shuffle(keepers, base, leader);
        out[base + popcount(keepers & ((1u << warp_lane()) - 1))] = in[i];
    }
}
