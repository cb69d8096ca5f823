// Every lane ends with the total.
#include "warp.h"

kernel void sum_warps(global const float *in, global float *sums, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    float sum = i < n ? in[i] : 0.0f;
    for (uint bit = 1; bit < 32; bit *= 2)
        sum += warp_shuffle_xor(WARP_FULL, sum, bit);
    if (warp_lane() == 0 && i < n)
        sums[i / 32] = sum;
}
