// Swaps neighbours, odd and even in turn. Equal keys never pass each other.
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
    const int me = get_local_id(0), i = get_global_id(0);
    const int size = min((int)get_local_size(0), n - (i - me));
    if (me < size) {
        tile_keys[me] = keys[i];
        tile_values[me] = values[i];
    }
    for (int round = 0; round < size; round++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me % 2 == round % 2 && me + 1 < size &&
            tile_keys[me + 1] < tile_keys[me]) {
            const Key key = tile_keys[me];
            const uint value = tile_values[me];
            tile_keys[me] = tile_keys[me + 1];
            tile_values[me] = tile_values[me + 1];
            tile_keys[me + 1] = key;
            tile_values[me + 1] = value;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < size) {
        keys_out[i] = tile_keys[me];
        values_out[i] = tile_values[me];
    }
}
