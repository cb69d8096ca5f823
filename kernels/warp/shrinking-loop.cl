#include "warp.h"

kernel void keep_company(global const int *rounds, global uint *company)
{
    WARP_BEGIN;
    const uint lane = warp_lane();
    int left = rounds[lane];
    uint total = 0;
    uint looping = warp_ballot(WARP_FULL, left > 0);
    while (left > 0) {
        total += popcount(looping);
        left--;
        looping = warp_ballot(looping, left > 0);
    }
    company[lane] = total;
}
