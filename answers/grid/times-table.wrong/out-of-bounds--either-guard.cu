__global__ void times_table(const int *top, const int *side, int *out,
                            int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width && y >= height)
        return;
    out[y * width + x] = top[x] * side[y];
}
