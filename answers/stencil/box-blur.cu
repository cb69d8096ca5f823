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

    for (int t = ty * SIDE + tx; t < (SIDE + 2) * (SIDE + 2); t += SIDE * SIDE) {
        int col = t % (SIDE + 2), row = t / (SIDE + 2);
        tile[row][col] = pixel(in, x - tx - 1 + col, y - ty - 1 + row, width, height);
    }
    __syncthreads();

    int sum = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            sum += tile[ty + dy][tx + dx];
    if (x < width && y < height)
        out[y * width + x] = sum;
}
