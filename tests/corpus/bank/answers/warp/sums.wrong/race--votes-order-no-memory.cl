#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    local int part[48];
    part[get_local_id(0)] = 1;
    warp_all(WARP_FULL, 1);
    out[get_group_id(0)] = part[get_local_id(0) ^ 1];
}
// says: warp_sync
