// Loads the first and last corners, and forgets the other two.
constexpr int SIDE = 8;

__device__ int clamp(int v, int low, int high)
{
    return min(max(v, low), high);
}

__device__ int pixel(const int *in, int x, int y, int width, int height)
{
    return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

__global__ void box_sum(const int *in, int *out, int width, int height)
{
    __shared__ int tile[SIDE + 2][SIDE + 2];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x, ty = threadIdx.y;

    tile[ty + 1][tx + 1] = pixel(in, x, y, width, height);
    if (tx == 0)
        tile[ty + 1][0] = pixel(in, x - 1, y, width, height);
    if (tx == SIDE - 1)
        tile[ty + 1][SIDE + 1] = pixel(in, x + 1, y, width, height);
    if (ty == 0)
        tile[0][tx + 1] = pixel(in, x, y - 1, width, height);
    if (ty == SIDE - 1)
        tile[SIDE + 1][tx + 1] = pixel(in, x, y + 1, width, height);
    if (tx == 0 && ty == 0)
        tile[0][0] = pixel(in, x - 1, y - 1, width, height);
    if (tx == SIDE - 1 && ty == SIDE - 1)
        tile[SIDE + 1][SIDE + 1] = pixel(in, x + 1, y + 1, width, height);
    __syncthreads();

    int sum = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            sum += tile[ty + dy][tx + dx];
    if (x < width && y < height)
        out[y * width + x] = sum;
}
