// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

// How many of these sorted keys are less than or equal to `key`.
int count_up_to(global const Key *sorted, int size, Key key)
{
    int low = 0, high = size;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (sorted[middle] <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

kernel void multi_merge_higher(global const Key *keys,
                               global const uint *values, global Key *keys_out,
                               global uint *values_out,
                               global const int2 *starts,
                               global const int2 *sizes, int run, int piece)
{
    const int group = get_group_id(0);
    const int base = group / (run / piece) * 2 * run;
    const int2 start = starts[group], size = sizes[group];
    const int left = base + start.x, right = base + run + start.y;
    const int merged = base + start.x + start.y;
    for (int j = get_local_id(0); j < size.y; j += get_local_size(0)) {
        const Key key = keys[right + j];
        const int place = merged + j + count_up_to(keys + left, size.x, key);
        keys_out[place] = key;
        values_out[place] = values[right + j];
    }
}
