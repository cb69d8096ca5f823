__global__ void crop(const int *in, int *out, int in_width, int left,
                     int top, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        out[y * in_width + x] = in[(top + y) * in_width + left + x];
}
