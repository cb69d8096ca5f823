#include "warp.h"
double scan(double x)
{
    for (uint delta = 1; delta < 32; delta *= 2) {
        double below = warp_shuffle_up(WARP_FULL, x, delta);
        x += warp_lane() >= delta ? below : 0;
    }
    return x;
}
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int lid = get_local_id(0), sum = scan(get_global_id(0) < n ? in[get_global_id(0)] : 0);
    if (lid == 31 || lid == 47)
        out[get_group_id(0) * 2 + lid / 32] = sum;
}
// says: inspector
