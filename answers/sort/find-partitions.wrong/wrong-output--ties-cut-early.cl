// Equal keys of R fall into an earlier piece, and so pass keys of L.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

// How many of these sorted keys are less than `key`.
int count_below(global const Key *sorted, int size, Key key)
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

kernel void find_partitions(global const Key *keys, global int2 *starts,
                            global int2 *sizes, int run, int piece, int n)
{
    const int id = get_global_id(0), pieces = run / piece;
    const int base = id / pieces * 2 * run, first = id % pieces * piece;
    const int right_size = min(run, n - base - run);
    if (right_size <= 0)
        return;
    global const Key *left = keys + base, *right = left + run;
    int from = 0, to = right_size;
    if (first > 0)
        from = count_below(right, right_size, left[first]);
    if (first + piece < run)
        to = count_below(right, right_size, left[first + piece]);
    starts[id] = (int2)(first, from);
    sizes[id] = (int2)(piece, to - from);
}
