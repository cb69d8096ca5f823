__global__ void crop(const int *in, int *out, int in_width, int left,
                     int top, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // TODO: fill column x of row y of out, if there is such a cell.
}
