__global__ void life(const unsigned char *now, unsigned char *next, int width,
                     int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // Count the live neighbours, and store this cell of next.
}
