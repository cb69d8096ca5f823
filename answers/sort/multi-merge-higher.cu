// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

// How many of these sorted keys are less than or equal to `key`.
__device__ int count_up_to(const Key *sorted, int size, Key key)
{
    int low = 0, high = size;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void multi_merge_higher(const Key *keys, const unsigned *values,
                                   Key *keys_out, unsigned *values_out,
                                   const int2 *starts, const int2 *sizes,
                                   int run, int piece)
{
    int base = blockIdx.x / (run / piece) * 2 * run;
    int2 start = starts[blockIdx.x], size = sizes[blockIdx.x];
    int left = base + start.x, right = base + run + start.y;
    int merged = base + start.x + start.y;
    for (int j = threadIdx.x; j < size.y; j += blockDim.x) {
        Key key = keys[right + j];
        int place = merged + j + count_up_to(keys + left, size.x, key);
        keys_out[place] = key;
        values_out[place] = values[right + j];
    }
}
