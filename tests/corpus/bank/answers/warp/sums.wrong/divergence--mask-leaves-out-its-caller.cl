#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    out[0] = warp_ballot(0xFFFF, 1); // here
}
// says: lane 16, but its mask 0x0000ffff leaves it out
