// Names the source lane itself.
#include "warp.h"

kernel void differences(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int v = in[i];
    const uint lane = warp_lane();
    const int below = warp_shuffle(WARP_FULL, v, max(lane, 1u) - 1);
    const int before = lane > 0 ? below : i > 0 ? in[i - 1] : 0;
    out[i] = v - before;
}
