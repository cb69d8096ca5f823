// Work-item 0 loads all the values of its group.
#include "warp.h"

kernel void max_groups(global const int *in, global int *out, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0), size = get_local_size(0);
    if (get_local_id(0) > 0)
        return;
    int largest = INT_MIN;
    for (int k = i; k < min(i + size, n); k++)
        largest = max(largest, in[k]);
    out[get_group_id(0)] = largest;
}
