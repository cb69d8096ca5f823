// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

// Sorts the work-group's tile, stably. The last tile may be short. Each local
// array has a cell for each work-item.
kernel void block_sort(global const Key *keys, global const uint *values,
                       global Key *keys_out, global uint *values_out,
                       local Key *tile_keys, local uint *tile_values, int n)
{
    // Your code here.
}

// Copies the cells from start to end - 1. Work-item 0 has cell start.
kernel void copy_tail(global const Key *keys, global const uint *values,
                      global Key *keys_out, global uint *values_out, int start,
                      int end)
{
    // Your code here.
}

// Pair p starts at base = 2 * run * p, with a whole run L and then a run R,
// which n may cut short. A last run alone is no pair. Work-item id has
// i = id % run of pair id / run, if there is one, and moves L[i] to
// base + i + count(R < L[i]).
kernel void merge_lower(global const Key *keys, global const uint *values,
                        global Key *keys_out, global uint *values_out, int run,
                        int n)
{
    // Your code here.
}

// Work-item id has j = id % run of pair id / run, and moves R[j], if there is
// one, to base + j + count(L <= R[j]).
kernel void merge_higher(global const Key *keys, global const uint *values,
                         global Key *keys_out, global uint *values_out, int run,
                         int n)
{
    // Your code here.
}

// Each pair has run / piece pieces, and work-item id describes piece id, if
// there is one: .x for L and .y for R, with starts counted within the run. A
// pair's piece k starts at k * piece in L, and at count(R < L[k * piece]) in R;
// but the first starts at 0 there, and the last ends with R.
kernel void find_partitions(global const Key *keys, global int2 *starts,
                            global int2 *sizes, int run, int piece, int n)
{
    // Your code here.
}

// Work-group g moves the keys of L in piece g, to where merge_lower would.
kernel void multi_merge_lower(global const Key *keys, global const uint *values,
                              global Key *keys_out, global uint *values_out,
                              global const int2 *starts,
                              global const int2 *sizes, int run, int piece)
{
    // Your code here.
}

// Work-group g moves the keys of R in piece g, to where merge_higher would.
// There may be any number of them.
kernel void multi_merge_higher(global const Key *keys,
                               global const uint *values, global Key *keys_out,
                               global uint *values_out,
                               global const int2 *starts,
                               global const int2 *sizes, int run, int piece)
{
    // Your code here.
}
