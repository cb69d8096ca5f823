__global__ void scan(const int *in, int *out, int n)
{
    extern __shared__ int sums[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x, size = blockDim.x;
    int sum = i < n ? in[i] : 0;
    for (int step = 1; step < size; step *= 2) {
        sums[tid] = sum;
        __syncthreads();
        if (tid >= step)
            sum += sums[tid - step];
        __syncthreads();
    }
    if (i < n)
        out[i] = sum;
}
