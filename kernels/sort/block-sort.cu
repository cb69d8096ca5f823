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
    auto *tile_values = reinterpret_cast<unsigned *>(tile_keys + blockDim.x);
    // Your code here.
}
