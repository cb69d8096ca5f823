kernel void count_digits(global const uint *keys, global int *counts, int n,
                         int shift)
{
    // Your code here.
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
    // Your code here.
}
