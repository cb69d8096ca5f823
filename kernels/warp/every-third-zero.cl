#include "warp.h"

kernel void thirds_are_zero(global const int *in, global int *clear, int n)
{
    WARP_BEGIN;
    const int warp = get_global_id(0) / 32;
    const int lane = warp_lane();
    int all_zero = 1;
    for (int round = 0; round < 3; round++) {
        const int i = 96 * warp + 32 * round + lane;
        const uint nonzero = warp_ballot(WARP_FULL, i < n && in[i] != 0);
        const uint thirds = warp_ballot(WARP_FULL, i % 3 == 0);
        if (nonzero & thirds)
            all_zero = 0;
    }
    if (lane == 0)
        clear[warp] = all_zero;
}
