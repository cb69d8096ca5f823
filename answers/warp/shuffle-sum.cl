#include "warp.h"

kernel void sum_warps(global const float *in, global float *sums, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    float sum = i < n ? in[i] : 0.0f;
    for (uint delta = 16; delta > 0; delta /= 2)
        sum += warp_shuffle_down(WARP_FULL, sum, delta);
    if (warp_lane() == 0 && i < n)
        sums[i / 32] = sum;
}
