__global__ void own_cell(int *cell, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = i;
    atomicAdd(cell, out[i]);
}
