#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int x = get_global_id(0) < n ? in[get_global_id(0)] : 0;
    for (int delta = 16; delta; delta /= 2)
        x += warp_shuffle_down(WARP_FULL, x, delta); // here
    if (warp_lane() == 0)
        out[get_group_id(0) * 2 + get_local_id(0) / 32] = x;
}
// says: Work-item 32 shuffles from lane 16
