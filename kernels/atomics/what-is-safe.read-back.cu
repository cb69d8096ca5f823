__global__ void read_back(int *cell, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(cell, 1);
    out[i] = *cell;
}
