// Pads with a value that is a real bin.
#include "warp.h"

kernel void histogram(global const int *in, global int *bins, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const int bin = i < n ? in[i] : 0;
    const uint peers = warp_match(WARP_FULL, bin);
    if (warp_lane() == 31 - clz(peers))
        atomic_add(&bins[bin], popcount(peers));
}
