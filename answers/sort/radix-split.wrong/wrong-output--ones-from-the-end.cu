// The ones are written backwards, so the pass is not stable.
// Every thread must call this. Returns the sum of the values of the
// threads before the caller, and gives the sum of them all in *total.
__device__ int exclusive_scan(int value, int *total, int *sums)
{
    int tid = threadIdx.x, size = blockDim.x;
    int sum = value;
    sums[tid] = sum;
    __syncthreads();
    for (int step = 1; step < size; step *= 2) {
        if (tid >= step)
            sum += sums[tid - step];
        __syncthreads();
        sums[tid] = sum;
        __syncthreads();
    }
    *total = sums[size - 1];
    __syncthreads();
    return sum - value;
}

__global__ void split(const unsigned *in, unsigned *out, int n, int bit)
{
    extern __shared__ int sums[];
    int i = threadIdx.x;
    unsigned key = i < n ? in[i] : 0;
    int one = (key >> bit) & 1;
    int ones;
    int ones_before = exclusive_scan(one, &ones, sums);
    if (i < n)
        out[one ? n - 1 - ones_before : i - ones_before] = key;
}
