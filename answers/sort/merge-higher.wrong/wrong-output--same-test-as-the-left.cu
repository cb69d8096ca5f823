// Lands on the cell of an equal key of L.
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
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void merge_higher(const Key *keys, const unsigned *values,
                             Key *keys_out, unsigned *values_out, int run,
                             int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int base = id / run * 2 * run, j = id % run;
    int from = base + run + j;
    if (from >= n)
        return;
    Key key = keys[from];
    int place = base + j + count_up_to(keys + base, run, key);
    keys_out[place] = key;
    values_out[place] = values[from];
}
