__global__ void paint(int *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if ((x < width) & (y < height))
        out[y * width + x] = 255;
}
