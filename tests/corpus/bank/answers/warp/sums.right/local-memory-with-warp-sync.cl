#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    local int part[64];
    int lid = get_local_id(0);
    part[lid] = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    if (lid < 16)
        part[48 + lid] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 16; step; step /= 2) {
        if (warp_lane() < step)
            part[lid] += part[lid + step];
        warp_sync(WARP_FULL);
    }
    out[get_group_id(0) * 2 + lid / 32] = part[lid / 32 * 32];
}
