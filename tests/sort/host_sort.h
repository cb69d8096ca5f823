// What each sort exercise must compute, from GLib's stable sort alone. Nothing here searches or
// counts ranks, so it shares no fault with the kernels.
#pragma once

#include "bank/case.h"

// Marks a cell that must be left alone.
enum { NO_SOURCE = -1 };

typedef struct {
    const Case *test;
    Type type;
    const void *data;
    int count;
} Keys;

// Fills in, for each cell of the output, the index of the input pair that belongs there.
typedef void Stage(const Keys *keys, int *sources);

Stage host_copy_tail, host_block_sort, host_merge_lower, host_merge_higher, host_merge_sort;

// The `starts` and `sizes` of all pieces, as lists of ints with L's before R's.
void host_partitions(const Keys *keys, GArray *starts, GArray *sizes);
