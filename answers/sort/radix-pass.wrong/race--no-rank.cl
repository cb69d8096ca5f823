// Keys of one work-group with equal digits share a place.
kernel void count_digits(global const uint *keys, global int *counts, int n,
                         int shift)
{
    int i = get_global_id(0);
    int groups = get_num_groups(0);
    if (i < n) {
        int digit = (keys[i] >> shift) & 3;
        atomic_add(&counts[digit * groups + get_group_id(0)], 1);
    }
}

// One work-item makes an exclusive scan of the table, which is small.
kernel void scan_counts(global const int *counts, global int *offsets,
                        int cells)
{
    int sum = 0;
    for (int k = 0; k < cells; k++) {
        offsets[k] = sum;
        sum += counts[k];
    }
}

kernel void scatter(global const uint *keys, global const int *offsets,
                    global uint *out, int n, int shift)
{
    local int digits[32];
    int i = get_global_id(0);
    int lid = get_local_id(0), groups = get_num_groups(0);
    uint key = i < n ? keys[i] : 0;
    int digit = (key >> shift) & 3;
    digits[lid] = digit;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n)
        return;
    int place = offsets[digit * groups + get_group_id(0)];
    out[place] = key;
}
