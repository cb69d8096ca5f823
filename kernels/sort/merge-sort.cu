// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

// Sorts the block's tile, stably. The last tile may be short. Each shared
// array has a cell for each thread.
__global__ void block_sort(const Key *keys, const unsigned *values,
                           Key *keys_out, unsigned *values_out, int n)
{
    extern __shared__ Key tile_keys[];
    auto *tile_values = reinterpret_cast<unsigned *>(tile_keys + blockDim.x);
    // Your code here.
}

// Copies the cells from start to end - 1. Thread 0 has cell start.
__global__ void copy_tail(const Key *keys, const unsigned *values,
                          Key *keys_out, unsigned *values_out, int start,
                          int end)
{
    // Your code here.
}

// Pair p starts at base = 2 * run * p, with a whole run L and then a run R,
// which n may cut short. A last run alone is no pair. Thread id has
// i = id % run of pair id / run, if there is one, and moves L[i] to
// base + i + count(R < L[i]).
__global__ void merge_lower(const Key *keys, const unsigned *values,
                            Key *keys_out, unsigned *values_out, int run, int n)
{
    // Your code here.
}

// Thread id has j = id % run of pair id / run, and moves R[j], if there is
// one, to base + j + count(L <= R[j]).
__global__ void merge_higher(const Key *keys, const unsigned *values,
                             Key *keys_out, unsigned *values_out, int run,
                             int n)
{
    // Your code here.
}

// Each pair has run / piece pieces, and thread id describes piece id, if
// there is one: .x for L and .y for R, with starts counted within the run. A
// pair's piece k starts at k * piece in L, and at count(R < L[k * piece]) in R;
// but the first starts at 0 there, and the last ends with R.
__global__ void find_partitions(const Key *keys, int2 *starts, int2 *sizes,
                                int run, int piece, int n)
{
    // Your code here.
}

// Block g moves the keys of L in piece g, to where merge_lower would.
__global__ void multi_merge_lower(const Key *keys, const unsigned *values,
                                  Key *keys_out, unsigned *values_out,
                                  const int2 *starts, const int2 *sizes,
                                  int run, int piece)
{
    // Your code here.
}

// Block g moves the keys of R in piece g, to where merge_higher would.
// There may be any number of them.
__global__ void multi_merge_higher(const Key *keys, const unsigned *values,
                                   Key *keys_out, unsigned *values_out,
                                   const int2 *starts, const int2 *sizes,
                                   int run, int piece)
{
    // Your code here.
}
