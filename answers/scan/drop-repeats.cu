// Returns the sum of value over the threads before the caller, and sets total
// to the sum over the whole block. Every thread of the block must call it.
__device__ int scan_block(int value, int *sums, int &total)
{
    int tid = threadIdx.x;
    int sum = value;
    for (int step = 1; step < blockDim.x; step *= 2) {
        sums[tid] = sum;
        __syncthreads();
        if (tid >= step)
            sum += sums[tid - step];
        __syncthreads();
    }
    sums[tid] = sum;
    __syncthreads();
    total = sums[blockDim.x - 1];
    __syncthreads();
    return sum - value;
}

__global__ void drop_repeats(const int *in, int *out, int *count, int n)
{
    extern __shared__ int sums[];
    int tid = threadIdx.x;
    int kept = 0;
    for (int first = 0; first < n; first += blockDim.x) {
        int i = first + tid, total;
        int keep = i < n && (i == 0 || in[i] != in[i - 1]);
        int place = kept + scan_block(keep, sums, total);
        if (keep)
            out[place] = in[i];
        kept += total;
    }
    if (tid == 0)
        *count = kept;
}
