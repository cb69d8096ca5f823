#include "warp.h"

kernel void swap_neighbours(global int *out)
{
    WARP_BEGIN;
    local int cells[32];
    const uint lane = warp_lane();
    cells[lane] = 10 * lane;
    if (warp_any(WARP_FULL, lane == 0)) {
        const int theirs = cells[lane ^ 1];
        if (lane < 4)
            out[lane] = theirs;
    }
}
