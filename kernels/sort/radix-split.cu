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
    // Your code here.
}
