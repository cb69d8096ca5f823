// Lane 0 tallies its whole warp in private arrays.
#include "warp.h"

kernel void histogram(global const int *in, global int *bins, int n)
{
    WARP_BEGIN;
    const int i = get_global_id(0);
    if (warp_lane() > 0)
        return;
    int seen[4], tally[4] = {0}, distinct = 0;
    for (int k = i; k < min(i + 32, n); k++) {
        const int bin = in[k];
        int slot = 0;
        while (slot < distinct && seen[slot] != bin)
            slot++;
        if (slot == distinct)
            seen[distinct++] = bin;
        tally[slot]++;
    }
    for (int slot = 0; slot < distinct; slot++)
        atomic_add(&bins[seen[slot]], tally[slot]);
}
