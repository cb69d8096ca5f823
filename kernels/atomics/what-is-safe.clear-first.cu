__global__ void clear_first(int *cell, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0)
        *cell = 0;
    __syncthreads();
    atomicAdd(cell, 1);
}
