#include "warp.h"

kernel void keep_positive(global const int *in, global int *out,
                          global int *counts, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    // Your code here.
}
