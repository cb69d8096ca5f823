__global__ void ticket(int *cell, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[atomicAdd(cell, 1)] = i;
}
