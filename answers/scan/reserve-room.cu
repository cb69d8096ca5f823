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

__global__ void reserve(const int *need, int *start, int *used, int n)
{
    extern __shared__ int sums[];
    __shared__ int base;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int total;
    int before = scan_block(i < n ? need[i] : 0, sums, total);
    if (threadIdx.x == 0)
        base = atomicAdd(used, total);
    __syncthreads();
    if (i < n)
        start[i] = base + before;
}
