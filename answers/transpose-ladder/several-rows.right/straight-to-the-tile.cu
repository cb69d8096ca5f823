constexpr int TILE = 32;
constexpr int PATCH = 64;

__global__ void transpose(const int *in, int *out,
                          int width, int height)
{
    __shared__ int tile[PATCH][PATCH + 1];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * PATCH, top = blockIdx.y * PATCH;
    for (int y = ty; y < PATCH && top + y < height; y += TILE)
        for (int x = tx; x < PATCH && left + x < width; x += TILE)
            tile[y][x] = in[(top + y) * width + left + x];
    __syncthreads();
    for (int y = ty; y < PATCH && left + y < width; y += TILE)
        for (int x = tx; x < PATCH && top + x < height; x += TILE)
            out[(left + y) * height + top + x] = tile[x][y];
}
