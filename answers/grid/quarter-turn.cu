__global__ void turn(const int *in, int *out, int width, int height)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width * height)
        return;
    // The rows of out have height cells.
    int x = i % height;
    int y = i / height;
    out[i] = in[(height - 1 - x) * width + y];
}
