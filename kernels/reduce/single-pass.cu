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
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x, size = blockDim.x;
    int blocks = gridDim.x;
    int sum = sum_all(i < n ? in[i] : 0, part);
    if (tid == 0)
        partials[blockIdx.x] = sum;
    // Your code here.
}
