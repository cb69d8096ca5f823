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

__global__ void merge_lower(const Key *keys, const unsigned *values,
                            Key *keys_out, unsigned *values_out, int run, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int base = id / run * 2 * run, i = id % run;
    int right_size = min(run, n - base - run);
    if (right_size <= 0)
        return;
    Key key = keys[base + i];
    const Key *right = keys + base + run;
    int place = base + i + count_below(right, right_size, key);
    keys_out[place] = key;
    values_out[place] = values[base + i];
}
