// Counts before the others have stored their keys.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
using Key = int;
#elif KEY_TYPE == 1
using Key = unsigned;
#else
using Key = float;
#endif

__global__ void block_sort(const Key *keys, const unsigned *values,
                           Key *keys_out, unsigned *values_out, int n)
{
    extern __shared__ Key tile_keys[];
    int tid = threadIdx.x;
    int base = blockIdx.x * blockDim.x;
    int size = min((int)blockDim.x, n - base);
    if (tid < size)
        tile_keys[tid] = keys[base + tid];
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
