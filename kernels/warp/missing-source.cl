#include "warp.h"

kernel void differences(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int v = in[i];
    int before;
    if (warp_lane() > 0)
        before = warp_shuffle_up(WARP_FULL, v, 1);
    else
        before = i > 0 ? in[i - 1] : 0;
    out[i] = v - before;
}
