// Drops the partial sums beyond the size of the block.
// Every thread of the block must call this.
__device__ float block_sum(float value, float *part)
{
    int tid = threadIdx.x;
    part[tid] = value;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (tid < step)
            part[tid] += part[tid + step];
        __syncthreads();
    }
    return part[0];
}

__global__ void dot_groups(const float *a, const float *b, float *partial,
                           int n)
{
    extern __shared__ float part[];
    float sum = 0;
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        sum += a[i] * b[i];
    sum = block_sum(sum, part);
    if (threadIdx.x == 0)
        partial[blockIdx.x] = sum;
}

__global__ void add_partials(const float *partial, float *result, int blocks)
{
    extern __shared__ float part[];
    int g = threadIdx.x;
    float sum = g < blocks ? partial[g] : 0;
    sum = block_sum(sum, part);
    if (threadIdx.x == 0)
        *result = sum;
}
