// Slower, but the count over all of L gives the same place.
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
    const int g = get_group_id(0), base = g * piece / run * 2 * run;
    const int end = starts[g].y + sizes[g].y;
    for (int j = starts[g].y + get_local_id(0); j < end; j += get_local_size(0)) {
        const int from = base + run + j;
        const int place = base + j + count_up_to(keys + base, run, keys[from]);
        keys_out[place] = keys[from];
        values_out[place] = values[from];
    }
}
