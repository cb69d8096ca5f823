// Work-item 0 merges the piece alone.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void multi_merge_higher(global const Key *keys,
                               global const uint *values, global Key *keys_out,
                               global uint *values_out,
                               global const int2 *starts,
                               global const int2 *sizes, int run, int piece)
{
    if (get_local_id(0) > 0)
        return;
    const int g = get_group_id(0), base = g / (run / piece) * 2 * run;
    const int2 start = starts[g], end = start + sizes[g];
    int i = start.x;
    for (int j = start.y; j < end.y; j++) {
        const Key key = keys[base + run + j];
        while (i < end.x && keys[base + i] <= key)
            i++;
        keys_out[base + i + j] = key;
        values_out[base + i + j] = values[base + run + j];
    }
}
