__device__ unsigned finished = 0;

__global__ void total(const int *in, int *out, int *state, int n)
{
    if (threadIdx.x)
        return;
    int x = 0;
    for (int i = blockIdx.x * blockDim.x; i < min(n, (int)((blockIdx.x + 1) * blockDim.x)); i++)
        x += in[i];
    volatile int *parts = state;
    parts[blockIdx.x] = x;
    __threadfence();
    if (atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1) {
        __threadfence();
        x = 0;
        for (int b = 0; b < gridDim.x; b++)
            x += parts[b];
        *out = x;
    }
}
