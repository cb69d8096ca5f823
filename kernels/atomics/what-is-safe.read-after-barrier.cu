__global__ void read_after_barrier(int *cell, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(cell, 1);
    __syncthreads();
    out[i] = *cell;
}
