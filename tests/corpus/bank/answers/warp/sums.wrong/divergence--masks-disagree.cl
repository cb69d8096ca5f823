#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    warp_any(warp_lane() ? WARP_FULL : 3, 1); // here
}
