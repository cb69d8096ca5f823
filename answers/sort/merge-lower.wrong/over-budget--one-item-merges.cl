// The pair's first work-item merges it alone.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void merge_lower(global const Key *keys, global const uint *values,
                        global Key *keys_out, global uint *values_out, int run,
                        int n)
{
    const int id = get_global_id(0), base = id / run * 2 * run;
    const int size = min(run, n - base - run);
    if (id % run > 0 || size <= 0)
        return;
    int below = 0;
    for (int i = 0; i < run; i++) {
        const Key key = keys[base + i];
        while (below < size && keys[base + run + below] < key)
            below++;
        keys_out[base + i + below] = key;
        values_out[base + i + below] = values[base + i];
    }
}
