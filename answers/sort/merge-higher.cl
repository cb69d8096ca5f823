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

kernel void merge_higher(global const Key *keys, global const uint *values,
                         global Key *keys_out, global uint *values_out, int run,
                         int n)
{
    const int id = get_global_id(0);
    const int base = id / run * 2 * run, j = id % run;
    const int from = base + run + j;
    if (from >= n)
        return;
    const Key key = keys[from];
    const int place = base + j + count_up_to(keys + base, run, key);
    keys_out[place] = key;
    values_out[place] = values[from];
}
