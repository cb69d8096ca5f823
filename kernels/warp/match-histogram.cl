#include "warp.h"

kernel void histogram(global const int *in, global int *bins, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i < n)
        atomic_inc(&bins[in[i]]);
}
