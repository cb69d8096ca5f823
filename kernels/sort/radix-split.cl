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
    // Your code here.
}
