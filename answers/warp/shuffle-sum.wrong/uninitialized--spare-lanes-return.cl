// The last warp reads from lanes that have gone.
#include "warp.h"

kernel void sum_warps(global const float *in, global float *sums, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i >= n)
        return;
    float sum = in[i];
    for (uint delta = 16; delta > 0; delta /= 2)
        sum += warp_shuffle_down(WARP_FULL, sum, delta);
    if (warp_lane() == 0 && i < n)
        sums[i / 32] = sum;
}
