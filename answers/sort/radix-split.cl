// Every work-item must call this. Returns the sum of the values of the
// work-items before the caller, and gives the sum of them all in *total.
int exclusive_scan(int value, int *total, local int *sums)
{
    int lid = get_local_id(0), size = get_local_size(0);
    int sum = value;
    sums[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < size; step *= 2) {
        if (lid >= step)
            sum += sums[lid - step];
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[lid] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *total = sums[size - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum - value;
}

kernel void split(global const uint *in, global uint *out, local int *sums,
                  int n, int bit)
{
    int i = get_local_id(0);
    uint key = i < n ? in[i] : 0;
    int one = (key >> bit) & 1;
    int ones;
    int ones_before = exclusive_scan(one, &ones, sums);
    if (i < n)
        out[one ? n - ones + ones_before : i - ones_before] = key;
}
