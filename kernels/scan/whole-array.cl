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

kernel void scan_pieces(global const int *in, global int *out, global int *totals,
                        local int *sums, int n)
{
}

kernel void scan_totals(global int *totals, local int *sums, int groups)
{
}

kernel void add_totals(global int *out, global const int *totals, int n)
{
}
