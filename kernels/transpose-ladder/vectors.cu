constexpr int TILE = 32;
constexpr int PATCH = 64;

__global__ void transpose(const int *in, int *out,
                          int width, int height)
{
    __shared__ int tile[PATCH][PATCH + 1];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * PATCH, top = blockIdx.y * PATCH;
    int mine[4];
    for (int quarter = 0; quarter < 4; quarter++) {
        int x = quarter % 2 * TILE + tx, y = quarter / 2 * TILE + ty;
        bool inside = left + x < width && top + y < height;
        mine[quarter] = inside ? in[(top + y) * width + left + x] : 0;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        int x = quarter % 2 * TILE + tx, y = quarter / 2 * TILE + ty;
        tile[y][x] = mine[quarter];
    }
    __syncthreads();
    for (int quarter = 0; quarter < 4; quarter++) {
        int x = quarter % 2 * TILE + tx, y = quarter / 2 * TILE + ty;
        if (top + x < height && left + y < width)
            out[(left + y) * height + top + x] = tile[x][y];
    }
}
