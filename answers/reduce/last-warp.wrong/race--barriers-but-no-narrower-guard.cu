// Thread 16 writes the cell that thread 0 reads in the same round.
__global__ void group_sums(const int *in, int *out, int n)
{
    extern __shared__ int part[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    part[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (tid < max(step, 32))
            part[tid] += part[tid + step];
        __syncthreads();
    }
    if (tid == 0)
        out[blockIdx.x] = part[0];
}
