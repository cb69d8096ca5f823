// Right, but with no shuffle each value is loaded twice.
#include "warp.h"

kernel void differences(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (i >= n)
        return;
    const int v = in[i];
    const int before = i > 0 ? in[i - 1] : 0;
    out[i] = v - before;
}
