// Lane 0 loads and adds all the values, with no shuffle.
#include "warp.h"

kernel void sum_warps(global const float *in, global float *sums, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (warp_lane() > 0 || i >= n)
        return;
    float sum = 0;
    for (int k = i; k < min(i + 32, n); k++)
        sum += in[k];
    sums[i / 32] = sum;
}
