#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int left = get_global_id(0) < n ? in[get_global_id(0)] : 0, sum = 0;
    uint going = warp_ballot(WARP_FULL, left > 0);
    for (; left > 0; left--) {
        sum += popcount(going);
        going = warp_ballot(going, left > 1);
    }
    int most = 0;
    for (int bit = 512; bit; bit /= 2)
        most |= warp_any(WARP_FULL, sum >= (most | bit)) ? bit : 0;
    out[get_group_id(0) * 2 + get_local_id(0) / 32] = most;
}
