// Skips two lanes in three, and so sees only a third of the stretch.
#include "warp.h"

kernel void thirds_are_zero(global const int *in, global int *clear, int n)
{
    WARP_BEGIN;
    const int warp = get_global_id(0) / 32;
    const int lane = warp_lane();
    const int i = 96 * warp + lane;
    const int all_zero = warp_all(WARP_FULL, i >= n || i % 3 || in[i] == 0);
    if (lane == 0)
        clear[warp] = all_zero;
}
