// The pair's first work-item finds all its cuts, in one walk along R.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void find_partitions(global const Key *keys, global int2 *starts,
                            global int2 *sizes, int run, int piece, int n)
{
    const int id = get_global_id(0), pieces = run / piece;
    const int base = id / pieces * 2 * run, size = min(run, n - base - run);
    if (id % pieces > 0 || size <= 0)
        return;
    int start = 0;
    for (int k = 0; k < pieces; k++) {
        int end = size;
        if (k + 1 < pieces) {
            const Key next = keys[base + (k + 1) * piece];
            end = start;
            while (end < size && keys[base + run + end] < next)
                end++;
        }
        starts[id + k] = (int2)(k * piece, start);
        sizes[id + k] = (int2)(piece, end - start);
        start = end;
    }
}
