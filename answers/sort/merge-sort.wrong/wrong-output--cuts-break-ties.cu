// The keys end up sorted, but a cut lets equal keys of R pass those of L.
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

__global__ void block_sort(const Key *keys, const unsigned *values,
                           Key *keys_out, unsigned *values_out, int n)
{
    extern __shared__ Key tile_keys[];
    int tid = threadIdx.x;
    int base = blockIdx.x * blockDim.x;
    int size = min((int)blockDim.x, n - base);
    if (tid < size)
        tile_keys[tid] = keys[base + tid];
    __syncthreads();
    if (tid >= size)
        return;
    Key key = tile_keys[tid];
    int rank = 0;
    for (int j = 0; j < tid; j++)
        rank += tile_keys[j] <= key;
    for (int j = tid + 1; j < size; j++)
        rank += tile_keys[j] < key;
    keys_out[base + rank] = key;
    values_out[base + rank] = values[base + tid];
}

__global__ void copy_tail(const Key *keys, const unsigned *values,
                          Key *keys_out, unsigned *values_out, int start,
                          int end)
{
    int i = start + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < end) {
        keys_out[i] = keys[i];
        values_out[i] = values[i];
    }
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
        from = count_up_to(right, right_size, left[first]);
    if (first + piece < run)
        to = count_up_to(right, right_size, left[first + piece]);
    starts[id] = make_int2(first, from);
    sizes[id] = make_int2(piece, to - from);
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
