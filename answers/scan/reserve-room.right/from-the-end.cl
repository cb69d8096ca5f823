// The last work-item claims the block, and places are counted back from its end.
// Returns the sum of value over the work-items before the caller, and leaves the sum
// over the whole group in *total. Every work-item of the group must call it.
int scan_group(int value, local int *sums, int *total)
{
    int lid = get_local_id(0), size = get_local_size(0);
    int sum = value;
    for (int step = 1; step < size; step *= 2) {
        sums[lid] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid >= step)
            sum += sums[lid - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    sums[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    *total = sums[size - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum - value;
}

kernel void reserve(global const int *need, global int *start, global int *used,
                    local int *sums, int n)
{
    local int end;
    int i = get_global_id(0), total;
    int before = scan_group(i < n ? need[i] : 0, sums, &total);
    if (get_local_id(0) == get_local_size(0) - 1)
        end = atomic_add(used, total) + total;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        start[i] = end - (total - before);
}
