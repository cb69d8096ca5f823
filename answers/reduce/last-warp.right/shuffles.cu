__global__ void group_sums(const int *in, int *out, int n)
{
    extern __shared__ int part[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    part[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 32; step /= 2) {
        if (tid < step)
            part[tid] += part[tid + step];
        __syncthreads();
    }
    if (tid < 32) {
        int sum = part[tid] + part[tid + 32];
        for (int delta = 16; delta > 0; delta /= 2)
            sum += __shfl_down_sync(0xffffffff, sum, delta);
        if (tid == 0)
            out[blockIdx.x] = sum;
    }
}
