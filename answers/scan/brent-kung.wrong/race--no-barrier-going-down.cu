// The rounds of the down-sweep overlap.
__global__ void scan(const int *in, int *out, int n)
{
    extern __shared__ int sums[];
    int tid = threadIdx.x, size = blockDim.x;
    int cells = 2 * size, first = blockIdx.x * cells;
    for (int k = tid; k < cells; k += size)
        sums[k] = first + k < n ? in[first + k] : 0;
    __syncthreads();
    // Up-sweep: sum stretches of 2, 4, 8, ... cells into their last cell.
    for (int step = 1; step < cells; step *= 2) {
        int k = (tid + 1) * 2 * step - 1;
        if (k < cells)
            sums[k] += sums[k - step];
        __syncthreads();
    }
    // Down-sweep: pass finished totals to the cells between them.
    for (int step = size / 2; step > 0; step /= 2) {
        int k = (tid + 1) * 2 * step - 1;
        if (k + step < cells)
            sums[k + step] += sums[k];
    }
    for (int k = tid; k < cells && first + k < n; k += size)
        out[first + k] = sums[k];
}
