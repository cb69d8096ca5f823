__global__ void up_sweep(const int *in, int *out)
{
    __shared__ int sums[8];
    int tid = threadIdx.x;
    sums[tid] = in[tid];
    sums[tid + 4] = in[tid + 4];
    __syncthreads();
    for (int step = 1; step < 8; step *= 2) {
        int k = (tid + 1) * 2 * step - 1;
        if (k < 8)
            sums[k] += sums[k - step];
        __syncthreads();
    }
    out[tid] = sums[tid];
    out[tid + 4] = sums[tid + 4];
}
