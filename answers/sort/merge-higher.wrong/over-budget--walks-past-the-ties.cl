// Searches as the left run does, and then steps over the equal keys.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void merge_higher(global const Key *keys, global const uint *values,
                         global Key *keys_out, global uint *values_out, int run,
                         int n)
{
    const int id = get_global_id(0), j = id % run, base = id / run * 2 * run;
    if (base + run + j >= n)
        return;
    const Key key = keys[base + run + j];
    int low = 0, high = run;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (keys[base + middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < run && keys[base + low] == key)
        low++;
    keys_out[base + j + low] = key;
    values_out[base + j + low] = values[base + run + j];
}
