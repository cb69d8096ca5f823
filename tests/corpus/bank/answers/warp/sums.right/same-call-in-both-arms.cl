#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int x = get_global_id(0) < n ? in[get_global_id(0)] : 0, sum = 0;
    for (int value = 1; value < 16; value++) {
        if (x == value)
            sum += value * popcount(warp_ballot(WARP_FULL, 1));
        else
            sum += value * popcount(warp_ballot(WARP_FULL, 0));
    }
    out[get_group_id(0) * 2 + get_local_id(0) / 32] = sum;
}
