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
    // Only one warp is left, and it runs in step.
    if (tid < 32) {
        part[tid] += part[tid + 32];
        part[tid] += part[tid + 16];
        part[tid] += part[tid + 8];
        part[tid] += part[tid + 4];
        part[tid] += part[tid + 2];
        part[tid] += part[tid + 1];
    }
    if (tid == 0)
        out[blockIdx.x] = part[0];
}
