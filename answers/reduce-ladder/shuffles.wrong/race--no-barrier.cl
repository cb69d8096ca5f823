#include "warp.h"

#define GROUP 256
#define SLICE 2048

kernel void slice_sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    local int part[GROUP];
    int t = get_local_id(0);
    int start = get_group_id(0) * SLICE, end = min(start + SLICE, n);
    int sum = 0;
    for (int k = 0; k < SLICE / GROUP; k++) {
        int i = start + k * GROUP + t;
        sum += i < end ? in[i] : 0;
    }
    part[t] = sum;
    if (t < 32) {
        for (int k = 1; k < GROUP / 32; k++)
            sum += part[t + 32 * k];
        for (int step = 16; step > 0; step /= 2)
            sum += warp_shuffle_down(WARP_FULL, sum, step);
        if (t == 0)
            out[get_group_id(0)] = sum;
    }
}
