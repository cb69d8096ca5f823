#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    if (get_global_id(0) >= n)
        return;
    int x = in[get_global_id(0)], lanes = popcount(warp_ballot(WARP_FULL, 1));
    for (int delta = 16; delta; delta /= 2) {
        int above = warp_shuffle_down(WARP_FULL, x, delta);
        if (warp_lane() + delta < lanes)
            x += above;
    }
    if (warp_lane() == 0)
        out[get_group_id(0) * 2 + get_local_id(0) / 32] = x;
}
