__global__ void checkerboard(const int *in, int *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int i = y * width + x;
    if (x < width && y < height)
        out[i] = (x + y) % 2 == 1 ? -in[i] : in[i];
}
