constexpr int TILE = 32;
constexpr int PATCH = 64;

__global__ void transpose(const int *in, int *out,
                          int width, int height)
{
    __shared__ int tile[PATCH][PATCH + 1];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * PATCH, top = blockIdx.y * PATCH;
    // A warp covers 2 rows of 64 values, with 16 lanes in each row.
    int x = tx % 16 * 4, y = ty * 2 + tx / 16;
    if (left + x < width && top + y < height) {
        int i = (top + y) * width + left + x;
        int4 four = *reinterpret_cast<const int4 *>(&in[i]);
        tile[y][x] = four.x;
        tile[y][x + 1] = four.y;
        tile[y][x + 2] = four.z;
        tile[y][x + 3] = four.w;
    }
    __syncthreads();
    if (top + x < height && left + y < width) {
        int i = (left + y) * height + top + x;
        int4 four = make_int4(tile[x][y], tile[x + 1][y],
                           tile[x + 2][y], tile[x + 3][y]);
        *reinterpret_cast<int4 *>(&out[i]) = four;
    }
}
