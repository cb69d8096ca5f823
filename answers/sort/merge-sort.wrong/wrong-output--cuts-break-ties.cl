// The keys end up sorted, but a cut lets equal keys of R pass those of L.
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
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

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

kernel void block_sort(global const Key *keys, global const uint *values,
                       global Key *keys_out, global uint *values_out,
                       local Key *tile_keys, local uint *tile_values, int n)
{
    const int me = get_local_id(0);
    const int base = get_group_id(0) * get_local_size(0);
    const int size = min((int)get_local_size(0), n - base);
    if (me < size)
        tile_keys[me] = keys[base + me];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me >= size)
        return;
    const Key key = tile_keys[me];
    int rank = 0;
    for (int j = 0; j < me; j++)
        rank += tile_keys[j] <= key;
    for (int j = me + 1; j < size; j++)
        rank += tile_keys[j] < key;
    keys_out[base + rank] = key;
    values_out[base + rank] = values[base + me];
}

kernel void copy_tail(global const Key *keys, global const uint *values,
                      global Key *keys_out, global uint *values_out, int start,
                      int end)
{
    const int i = start + get_global_id(0);
    if (i < end) {
        keys_out[i] = keys[i];
        values_out[i] = values[i];
    }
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
        from = count_up_to(right, right_size, left[first]);
    if (first + piece < run)
        to = count_up_to(right, right_size, left[first + piece]);
    starts[id] = (int2)(first, from);
    sizes[id] = (int2)(piece, to - from);
}

kernel void multi_merge_lower(global const Key *keys, global const uint *values,
                              global Key *keys_out, global uint *values_out,
                              global const int2 *starts,
                              global const int2 *sizes, int run, int piece)
{
    const int group = get_group_id(0);
    const int base = group / (run / piece) * 2 * run;
    const int2 start = starts[group], size = sizes[group];
    const int left = base + start.x, right = base + run + start.y;
    const int merged = base + start.x + start.y;
    for (int i = get_local_id(0); i < size.x; i += get_local_size(0)) {
        const Key key = keys[left + i];
        const int place = merged + i + count_below(keys + right, size.y, key);
        keys_out[place] = key;
        values_out[place] = values[left + i];
    }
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
