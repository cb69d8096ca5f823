kernel void sums(global const int *in, global int *out, int n)
{
    out[0] = warp_ballot(1, 1); // here
}
// says: #include "warp.h"
