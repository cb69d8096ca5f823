#include "warp.h"

kernel void count_odd(global uint *out)
{
    WARP_BEGIN;
    local uint count;
    const uint lane = warp_lane();
    if (lane < 20) {
        const uint odd = warp_ballot(WARP_FULL, lane % 2);
        if (lane == 0)
            count = popcount(odd);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane == 31)
        out[0] = count;
}
