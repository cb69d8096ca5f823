#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int votes = 0;
    if (warp_lane() % 2)
        votes = warp_ballot(WARP_FULL, 1); // here
    barrier(CLK_LOCAL_MEM_FENCE); // there
}
// says: lane 0 of that mask waits at a barrier
