// A lane with no source adds its own value.
#include "warp.h"

kernel void scan_warps(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    int sum = i < n ? in[i] : 0;
    for (uint delta = 1; delta < 32; delta *= 2) {
        const int below = warp_shuffle_up(WARP_FULL, sum, delta);
        sum += below;
    }
    if (i < n)
        out[i] = sum;
}
