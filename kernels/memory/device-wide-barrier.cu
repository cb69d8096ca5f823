__global__ void first_step(const int *price, const int *sold,
                           const int *rival, int *takings, int *lead, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        takings[i] = price[i] * sold[i];
    __syncthreads();
    if (i < n)
        lead[i] = takings[i] - takings[rival[i]];
}

__global__ void second_step(const int *rival, const int *takings, int *lead,
                            int n)
{
}
