__global__ void scan(const int *in, int *out, int n)
{
    extern __shared__ int sums[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x, size = blockDim.x;
    int *from = sums, *to = sums + size;
    from[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (int step = 1; step < size; step *= 2) {
        to[tid] = from[tid];
        if (tid >= step)
            to[tid] += from[tid - step];
        __syncthreads();
        int *old = from;
        from = to;
        to = old;
    }
    if (i < n)
        out[i] = from[tid];
}
