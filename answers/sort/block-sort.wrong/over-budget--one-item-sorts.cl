// Work-item 0 sorts the tile alone, by insertion.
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
    if (get_local_id(0) > 0)
        return;
    const int first = get_global_id(0);
    const int size = min((int)get_local_size(0), n - first);
    for (int i = 0; i < size; i++) {
        const Key key = keys[first + i];
        int place = i;
        for (; place > 0 && tile_keys[place - 1] > key; place--) {
            tile_keys[place] = tile_keys[place - 1];
            tile_values[place] = tile_values[place - 1];
        }
        tile_keys[place] = key;
        tile_values[place] = values[first + i];
    }
    for (int i = 0; i < size; i++) {
        keys_out[first + i] = tile_keys[i];
        values_out[first + i] = tile_values[i];
    }
}
