#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    if (!warp_all(WARP_FULL, get_global_id(0) < n))
        return;
    barrier(CLK_LOCAL_MEM_FENCE); // here
}
