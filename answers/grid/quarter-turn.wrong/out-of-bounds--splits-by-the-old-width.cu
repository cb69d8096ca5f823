__global__ void turn(const int *in, int *out, int width, int height)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width * height)
        out[i] = in[(height - 1 - i % width) * width + i / width];
}
