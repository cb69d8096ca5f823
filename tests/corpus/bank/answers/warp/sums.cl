#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int x = get_global_id(0) < n ? in[get_global_id(0)] : 0, sum = 0;
    for (int bit = 0; bit < 4; bit++)
        sum += popcount(warp_ballot(WARP_FULL, x >> bit & 1)) << bit;
    if (warp_lane() == 0)
        out[get_group_id(0) * 2 + get_local_id(0) / 32] = sum;
}
