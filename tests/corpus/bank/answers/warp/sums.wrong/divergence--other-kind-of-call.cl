#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int x = 1;
    if (warp_lane() < 4)
        x = warp_shuffle(WARP_FULL, x, 0); // here
    x = warp_all(WARP_FULL, x); // there
}
