__global__ void scan(const int *in, int *out, int n)
{
    extern __shared__ int sums[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x, size = blockDim.x;
    int sum = i < n ? in[i] : 0;
    int start = 0; // of the half that this round uses
    for (int step = 1; step < size; step *= 2) {
        sums[start + tid] = sum;
        __syncthreads();
        if (tid >= step)
            sum += sums[start + tid - step];
        start = size - start;
    }
    if (i < n)
        out[i] = sum;
}
