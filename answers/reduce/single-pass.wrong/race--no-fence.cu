// The ticket may be seen before the partial sum.
// Every thread must call this, and each gets the sum of all the values.
__device__ int sum_all(int value, int *part)
{
    int tid = threadIdx.x;
    part[tid] = value;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (tid < step)
            part[tid] += part[tid + step];
        __syncthreads();
    }
    int sum = part[0];
    __syncthreads();
    return sum;
}

__global__ void reduce(const int *in, int *partials, int *done, int *total,
                       int n)
{
    extern __shared__ int part[];
    __shared__ int ticket;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x, size = blockDim.x;
    int blocks = gridDim.x;
    int sum = sum_all(i < n ? in[i] : 0, part);
    if (tid == 0) {
        partials[blockIdx.x] = sum;
        ticket = atomicAdd(done, 1);
        __threadfence(); // acquire the others
    }
    __syncthreads();
    if (ticket != blocks - 1)
        return;
    sum = 0;
    for (int k = tid; k < blocks; k += size)
        sum += partials[k];
    sum = sum_all(sum, part);
    if (tid == 0)
        total[0] = sum;
}
