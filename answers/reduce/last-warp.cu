__global__ void group_sums(const int *in, int *out, int n)
{
    extern __shared__ int part[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    part[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (tid < step)
            part[tid] += part[tid + step];
        __syncthreads();
    }
    if (tid == 0)
        out[blockIdx.x] = part[0];
}
