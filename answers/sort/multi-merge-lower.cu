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

__global__ void multi_merge_lower(const Key *keys, const unsigned *values,
                                  Key *keys_out, unsigned *values_out,
                                  const int2 *starts, const int2 *sizes,
                                  int run, int piece)
{
    int base = blockIdx.x / (run / piece) * 2 * run;
    int2 start = starts[blockIdx.x], size = sizes[blockIdx.x];
    int left = base + start.x, right = base + run + start.y;
    int merged = base + start.x + start.y;
    for (int i = threadIdx.x; i < size.x; i += blockDim.x) {
        Key key = keys[left + i];
        int place = merged + i + count_below(keys + right, size.y, key);
        keys_out[place] = key;
        values_out[place] = values[left + i];
    }
}
