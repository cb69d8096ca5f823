// Without warp_match: takes one value at a time, and votes on who has it.
#include "warp.h"

kernel void histogram(global const int *in, global int *bins, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const int bin = i < n ? in[i] : -1;
    uint waiting = warp_ballot(WARP_FULL, i < n);
    while (waiting) {
        const uint leader = 31 - clz(waiting);
        const int wanted = warp_shuffle(WARP_FULL, bin, leader);
        const uint peers = warp_ballot(WARP_FULL, bin == wanted);
        if (warp_lane() == leader)
            atomic_add(&bins[bin], popcount(peers));
        waiting &= ~peers;
    }
}
