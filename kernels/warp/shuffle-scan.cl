#include "warp.h"

kernel void scan_warps(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    // Your code here.
}
