#include "warp.h"

kernel void count_above(global const int *in, global int *count, int limit,
                        int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i < n && in[i] > limit)
        atomic_inc(count);
}
