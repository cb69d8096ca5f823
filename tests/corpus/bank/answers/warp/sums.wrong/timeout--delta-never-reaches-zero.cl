#include "warp.h"
kernel void sums(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    int x = get_global_id(0);
    for (int delta = 8; delta; delta = (delta + 1) / 2)
        x += warp_shuffle_xor(WARP_FULL, x, delta) + 1;
    out[0] = x;
}
// says: This loop never ends
