// Lane 0 scans for its whole warp, with no shuffle.
#include "warp.h"

kernel void scan_warps(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    if (lane > 0)
        return;
    int sum = 0;
    for (int k = i; k < min(i + 32, n); k++) {
        sum += in[k];
        out[k] = sum;
    }
}
