// The next round reads before this one has written.
__global__ void scan_groups(const int *in, int *out, int n)
{
    extern __shared__ int sums[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    sums[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int step = 1; step < blockDim.x; step *= 2) {
        int left = tid >= step ? sums[tid - step] : 0;
        __syncthreads();
        sums[tid] += left;
    }
    if (i < n)
        out[i] = sums[tid];
}
