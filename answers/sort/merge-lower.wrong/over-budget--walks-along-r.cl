// Right, but linear in the length of a run.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

int count_below(global const Key *sorted, int size, Key key)
{
    int count = 0;
    while (count < size && sorted[count] < key)
        count++;
    return count;
}

kernel void merge_lower(global const Key *keys, global const uint *values,
                        global Key *keys_out, global uint *values_out, int run,
                        int n)
{
    const int id = get_global_id(0);
    const int base = id / run * 2 * run, i = id % run;
    const int right_size = min(run, n - base - run);
    if (right_size <= 0)
        return;
    const Key key = keys[base + i];
    global const Key *right = keys + base + run;
    const int place = base + i + count_below(right, right_size, key);
    keys_out[place] = key;
    values_out[place] = values[base + i];
}
