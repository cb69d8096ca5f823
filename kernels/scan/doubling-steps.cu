__global__ void two_rounds(const int *in, int *out)
{
    __shared__ int sums[8];
    int tid = threadIdx.x;
    int sum = in[tid];
    for (int step = 1; step <= 2; step *= 2) {
        sums[tid] = sum;
        __syncthreads();
        if (tid >= step)
            sum += sums[tid - step];
        __syncthreads();
    }
    out[tid] = sum;
}
