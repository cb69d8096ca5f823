#include "warp.h"

kernel void make_masks(global uint *masks)
{
    WARP_BEGIN;
    const uint lane = warp_lane();
    const uint odd = warp_ballot(WARP_FULL, lane % 2 == 1);
    const uint even = warp_ballot(WARP_FULL, lane % 2 == 0);
    const uint pairs = warp_ballot(WARP_FULL, lane & 2);
    if (lane == 0) {
        masks[0] = odd;
        masks[1] = even;
        masks[2] = pairs;
    }
}
