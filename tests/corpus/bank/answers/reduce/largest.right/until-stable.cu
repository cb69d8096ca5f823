__global__ void largest(const int *in, int *out, int n)
{
    __shared__ int top, changed;
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = i < n ? in[i] : 0;
    if (threadIdx.x == 0)
        top = 0;
    bool again;
    do {
        if (threadIdx.x == 0)
            changed = 0;
        __syncthreads();
        if (atomicMax(&top, x) < x)
            changed = 1;
        __syncthreads();
        again = changed;
        __syncthreads();
    } while (again);
    if (threadIdx.x == 0)
        atomicMax(out, top);
}
