// Counts before the others have stored their keys.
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
    const int me = get_local_id(0);
    const int base = get_group_id(0) * get_local_size(0);
    const int size = min((int)get_local_size(0), n - base);
    if (me < size)
        tile_keys[me] = keys[base + me];
    if (me >= size)
        return;
    const Key key = tile_keys[me];
    int rank = 0;
    for (int j = 0; j < me; j++)
        rank += tile_keys[j] <= key;
    for (int j = me + 1; j < size; j++)
        rank += tile_keys[j] < key;
    keys_out[base + rank] = key;
    values_out[base + rank] = values[base + me];
}
