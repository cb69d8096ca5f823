constexpr int TILE = 32;
constexpr int PATCH = 64;

__global__ void transpose(const int *in, int *out,
                          int width, int height)
{
    __shared__ int tile[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    for (int quarter = 0; quarter < 4; quarter++) {
        int left = blockIdx.x * PATCH + quarter % 2 * TILE;
        int top = blockIdx.y * PATCH + quarter / 2 * TILE;
        if (left + tx < width && top + ty < height)
            tile[ty][tx ^ ty] = in[(top + ty) * width + left + tx];
        __syncthreads();
        if (top + tx < height && left + ty < width)
            out[(left + ty) * height + top + tx] = tile[tx][ty ^ tx];
        __syncthreads();
    }
}
