// Each work-item merges a stretch of L serially, but walks from the start of R.
// Each case sets KEY_TYPE.
#if KEY_TYPE == 0
typedef int Key;
#elif KEY_TYPE == 1
typedef uint Key;
#else
typedef float Key;
#endif

kernel void multi_merge_lower(global const Key *keys, global const uint *values,
                              global Key *keys_out, global uint *values_out,
                              global const int2 *starts,
                              global const int2 *sizes, int run, int piece)
{
    const int g = get_group_id(0), base = g * piece / run * 2 * run;
    const int share = (piece - 1) / get_local_size(0) + 1;
    const int first = starts[g].x + get_local_id(0) * share;
    int j = starts[g].y;
    for (int i = first; i < min(first + share, starts[g].x + piece); i++) {
        while (j < starts[g].y + sizes[g].y &&
               keys[base + run + j] < keys[base + i])
            j++;
        keys_out[base + i + j] = keys[base + i];
        values_out[base + i + j] = values[base + i];
    }
}
