#include "warp.h"

kernel void shift(global int *out, global int *before, global int *after,
                  uint delta)
{
    WARP_BEGIN;
    const uint lane = warp_lane();
    const int v = 100 + lane;
    const int got = warp_shuffle_down(WARP_FULL, v, delta);
    before[lane] = v;
    after[lane] = got;
    if (lane >= 24)
        out[lane - 24] = got;
}
