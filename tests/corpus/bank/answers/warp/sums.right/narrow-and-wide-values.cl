#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    uchar x = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    int sum = 0;
    for (int bit = 0; bit < 4; bit++)
        sum += popcount(warp_ballot(WARP_FULL, warp_shuffle(WARP_FULL, x, get_local_id(0)) & 1 << bit)) << bit;
    out[get_group_id(0) * 2 + warp_shuffle(WARP_FULL, get_local_id(0), 0) / 32] = sum;
}
