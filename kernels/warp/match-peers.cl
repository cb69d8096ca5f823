#include "warp.h"

kernel void find_peers(global const int *in, global uint *peers)
{
    WARP_BEGIN;
    const uint lane = warp_lane();
    const uint same = warp_match(0x3F, in[lane]);
    peers[lane] = same;
}
