__global__ void tile_of(int *out, int row)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tile = blockIdx.y * gridDim.x + blockIdx.x;
    if (y == row)
        out[x] = tile;
}
