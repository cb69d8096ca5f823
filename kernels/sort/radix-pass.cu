__global__ void count_digits(const unsigned *keys, int *counts, int n,
                             int shift)
{
    // Your code here.
}

// One thread makes an exclusive scan of the table, which is small.
__global__ void scan_counts(const int *counts, int *offsets, int cells)
{
    int sum = 0;
    for (int k = 0; k < cells; k++) {
        offsets[k] = sum;
        sum += counts[k];
    }
}

__global__ void scatter(const unsigned *keys, const int *offsets, unsigned *out,
                        int n, int shift)
{
    // Your code here.
}
