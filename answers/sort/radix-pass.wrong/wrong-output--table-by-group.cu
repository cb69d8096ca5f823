// Each block only orders its own keys.
__global__ void count_digits(const unsigned *keys, int *counts, int n,
                             int shift)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int blocks = gridDim.x;
    if (i < n) {
        int digit = (keys[i] >> shift) & 3;
        atomicAdd(&counts[4 * blockIdx.x + digit], 1);
    }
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
    __shared__ int digits[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x, blocks = gridDim.x;
    unsigned key = i < n ? keys[i] : 0;
    int digit = (key >> shift) & 3;
    digits[tid] = digit;
    __syncthreads();
    if (i >= n)
        return;
    int place = offsets[4 * blockIdx.x + digit];
    for (int k = 0; k < tid; k++)
        place += digits[k] == digit;
    out[place] = key;
}
