// Hands each value to all lanes in turn.
#include "warp.h"

kernel void scan_warps(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    const int v = i < n ? in[i] : 0;
    int sum = 0;
    for (uint source = 0; source < 32; source++) {
        const int theirs = warp_shuffle(WARP_FULL, v, source);
        sum += source <= lane ? theirs : 0;
    }
    if (i < n)
        out[i] = sum;
}
