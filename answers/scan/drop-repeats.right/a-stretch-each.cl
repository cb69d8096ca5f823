// Each work-item counts a stretch of its own, so one scan is enough.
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

kernel void drop_repeats(global const int *in, global int *out, global int *count,
                         local int *sums, int n)
{
    int length = (n + get_local_size(0) - 1) / get_local_size(0);
    int first = get_local_id(0) * length, end = min(first + length, n);
    int mine = 0, total;
    for (int i = first; i < end; i++)
        mine += i == 0 || in[i] != in[i - 1];
    int place = scan_group(mine, sums, &total);
    for (int i = first; i < end; i++)
        if (i == 0 || in[i] != in[i - 1])
            out[place++] = in[i];
    if (first == 0)
        *count = total;
}
