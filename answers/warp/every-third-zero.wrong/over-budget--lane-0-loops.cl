// Lane 0 tests the whole stretch, with no vote.
#include "warp.h"

kernel void thirds_are_zero(global const int *in, global int *clear, int n)
{
    WARP_BEGIN;
    const int warp = get_global_id(0) / 32;
    if (warp_lane() > 0)
        return;
    int all_zero = 1;
    for (int i = 96 * warp; i < min(96 * warp + 96, n) && all_zero; i += 3)
        all_zero = in[i] == 0;
    clear[warp] = all_zero;
}
