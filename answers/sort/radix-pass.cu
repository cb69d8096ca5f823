__global__ void count_digits(const unsigned *keys, int *counts, int n,
                             int shift)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int blocks = gridDim.x;
    if (i < n) {
        int digit = (keys[i] >> shift) & 3;
        atomicAdd(&counts[digit * blocks + blockIdx.x], 1);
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
    int place = offsets[digit * blocks + blockIdx.x];
    for (int k = 0; k < tid; k++)
        place += digits[k] == digit;
    out[place] = key;
}
