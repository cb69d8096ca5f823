// Keeps the three rounds, but loads only what matters.
#include "warp.h"

kernel void thirds_are_zero(global const int *in, global int *clear, int n)
{
    WARP_BEGIN;
    const int warp = get_global_id(0) / 32;
    const int lane = warp_lane();
    int found = 0;
    for (int i = 96 * warp + lane; i < min(96 * warp + 96, n); i += 32)
        if (i % 3 == 0)
            found |= in[i];
    const int all_zero = !warp_any(WARP_FULL, found);
    if (lane == 0)
        clear[warp] = all_zero;
}
