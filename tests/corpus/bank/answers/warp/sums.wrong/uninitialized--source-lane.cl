#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int leader;
    out[get_group_id(0)] = warp_shuffle(WARP_FULL, 1, leader); // here
}
