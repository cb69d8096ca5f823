#include "warp.h"

kernel void shift(global int *before, global int *out, uint delta)
{
    WARP_BEGIN;
    const uint lane = warp_lane();
    const int v = 100 + lane;
    const int got = warp_shuffle_down(WARP_FULL, v, delta);
    if (lane >= 24) {
        before[lane - 24] = v;
        out[lane - 24] = got;
    }
}
