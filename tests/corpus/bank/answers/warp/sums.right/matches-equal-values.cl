#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int x = get_global_id(0) < n ? in[get_global_id(0)] : 0, sum = 0;
    uint peers = warp_match(WARP_FULL, x), rest = warp_ballot(WARP_FULL, 1);
    while (rest) {
        int lane = 31 - clz(rest);
        uint theirs = warp_shuffle(WARP_FULL, peers, lane);
        sum += warp_shuffle(WARP_FULL, x, lane) * popcount(theirs);
        rest &= ~theirs;
    }
    out[get_group_id(0) * 2 + get_local_id(0) / 32] = sum;
}
