#include "warp.h"

kernel void histogram(global const int *in, global int *bins, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint present = warp_ballot(WARP_FULL, i < n);
    if (i >= n)
        return;
    const int bin = in[i];
    const uint peers = warp_match(present, bin);
    if (warp_lane() == 31 - clz(peers))
        atomic_add(&bins[bin], popcount(peers));
}
