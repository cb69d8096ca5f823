// Takes the last exclusive sum for the piece's total.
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

__global__ void scan_pieces(const int *in, int *out, int *totals, int n)
{
    extern __shared__ int sums[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int total;
    int before = scan_block(i < n ? in[i] : 0, sums, total);
    if (i < n)
        out[i] = before;
    if (threadIdx.x == blockDim.x - 1)
        totals[blockIdx.x] = before;
}

__global__ void scan_totals(int *totals, int blocks)
{
    extern __shared__ int sums[];
    int g = threadIdx.x, total;
    int before = scan_block(g < blocks ? totals[g] : 0, sums, total);
    if (g < blocks)
        totals[g] = before;
}

__global__ void add_totals(int *out, const int *totals, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] += totals[blockIdx.x];
}
