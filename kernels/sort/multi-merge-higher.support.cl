// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

// Describes the pieces of one pair, by walking along its right run.
kernel void walk_partitions(global const Key *keys, global int2 *starts,
                            global int2 *sizes, int run, int piece, int n)
{
    const int pair = get_global_id(0);
    global const Key *left = keys + 2 * run * pair, *right = left + run;
    const int right_size = min(run, n - 2 * run * pair - run);
    int cut = 0;
    for (int first = 0; first < run; first += piece) {
        const int from = cut, next = first + piece;
        while (cut < right_size && (next == run || right[cut] < left[next]))
            cut++;
        const int id = (pair * run + first) / piece;
        starts[id] = (int2)(first, from);
        sizes[id] = (int2)(piece, cut - from);
    }
}
