constexpr int TILE = 16;

__global__ void transpose(const int *in, int *out, int width, int height)
{
    __shared__ __align__(16) int tile[TILE][TILE];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    int tx = 4 * threadIdx.x, ty = threadIdx.y;
    if (left + tx < width && top + ty < height) {
        const int *from = &in[(top + ty) * width + left + tx];
        *reinterpret_cast<int4 *>(&tile[ty][tx]) = *reinterpret_cast<const int4 *>(from);
    }
    __syncthreads();
    // In out, the patch starts at row left, column top.
    if (top + tx < height && left + ty < width) {
        int *to = &out[(left + ty) * height + top + tx];
        *reinterpret_cast<int4 *>(to) = make_int4(
            tile[tx][ty], tile[tx + 1][ty], tile[tx + 2][ty], tile[tx + 3][ty]);
    }
}
