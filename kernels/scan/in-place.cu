__global__ void scan_groups(const int *in, int *out, int n)
{
    extern __shared__ int sums[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    sums[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int step = 1; step < blockDim.x; step *= 2) {
        if (tid >= step)
            sums[tid] += sums[tid - step];
        __syncthreads();
    }
    if (i < n)
        out[i] = sums[tid];
}
