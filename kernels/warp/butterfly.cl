#include "warp.h"

kernel void butterfly(global const int *in, global int *out)
{
    WARP_BEGIN;
    const uint lane = warp_lane();
    int v = in[lane];
    v = max(v, warp_shuffle_xor(0xFF, v, 4));
    v = max(v, warp_shuffle_xor(0xFF, v, 1));
    out[lane] = v;
}
