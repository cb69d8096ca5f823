// Lane 0 packs for its whole warp, with no vote.
#include "warp.h"

kernel void keep_positive(global const int *in, global int *out,
                          global int *counts, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    const uint lane = warp_lane();
    if (lane > 0 || i >= n)
        return;
    int kept = 0;
    for (int k = i; k < min(i + 32, n); k++) {
        const int v = in[k];
        if (v > 0)
            out[i + kept++] = v;
    }
    counts[i / 32] = kept;
}
