#include "warp.h"

kernel void sum_warps(global const float *in, global float *sums, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    // Your code here.
}
