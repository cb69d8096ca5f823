// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void block_sort(global const Key *keys, global const uint *values,
                       global Key *keys_out, global uint *values_out,
                       local Key *tile_keys, local uint *tile_values, int n)
{
    // Your code here.
}
