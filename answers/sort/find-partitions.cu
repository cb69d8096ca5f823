// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

// How many of these sorted keys are less than `key`.
__device__ int count_below(const Key *sorted, int size, Key key)
{
    int low = 0, high = size;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void find_partitions(const Key *keys, int2 *starts, int2 *sizes,
                                int run, int piece, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int pieces = run / piece;
    int base = id / pieces * 2 * run, first = id % pieces * piece;
    int right_size = min(run, n - base - run);
    if (right_size <= 0)
        return;
    const Key *left = keys + base, *right = left + run;
    int from = 0, to = right_size;
    if (first > 0)
        from = count_below(right, right_size, left[first]);
    if (first + piece < run)
        to = count_below(right, right_size, left[first + piece]);
    starts[id] = make_int2(first, from);
    sizes[id] = make_int2(piece, to - from);
}
