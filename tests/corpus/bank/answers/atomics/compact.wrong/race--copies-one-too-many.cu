struct Queue {
    int items[48], size, base;
};

__global__ void keep(const int *in, int *out, int *count, int n)
{
    __shared__ Queue q;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0)
        q.size = 0;
    __syncthreads();
    if (i < n && in[i] > 0)
        q.items[atomicAdd(&q.size, 1)] = in[i];
    __syncthreads();
    if (threadIdx.x == 0)
        q.base = atomicAdd(count, q.size);
    __syncthreads();
    if (threadIdx.x <= q.size)
        out[q.base + threadIdx.x] = q.items[threadIdx.x];
}
