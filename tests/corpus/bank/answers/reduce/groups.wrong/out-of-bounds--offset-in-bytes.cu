__global__ void sum(const int *in, int *out, int n)
{
    extern __shared__ int memory[];
    int half = blockDim.x / 2, t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    int *low = memory, *high = memory + half * sizeof(int);
    (t < half ? low[t] : high[t - half]) = i < n ? in[i] : 0;
    __syncthreads();
    if (t)
        return;
    int total = 0;
    while (half--)
        total += low[half] + high[half];
    out[blockIdx.x] = total;
}
