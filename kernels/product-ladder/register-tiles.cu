constexpr int TILE = 16;
constexpr int PATCH = 64;
constexpr int CELLS = 4; // PATCH / TILE

// Row y, column x of a matrix, or 0 if that lies outside it.
__device__ float cell(const float *m, int height, int width, int y, int x)
{
    return y < height && x < width ? m[y * width + x] : 0.0f;
}

__global__ void multiply(const float *a, const float *b,
                         float *c, int rows, int inner, int columns)
{
    __shared__ float a_tile[PATCH][TILE], b_tile[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * PATCH, top = blockIdx.y * PATCH;
    for (int x0 = left; x0 < min(left + PATCH, columns); x0 += TILE) {
        int x = x0 + tx;
        float sum[CELLS] = {0};
        for (int first = 0; first < inner; first += TILE) {
            for (int i = 0; i < CELLS; i++) {
                int y = ty + i * TILE;
                a_tile[y][tx] = cell(a, rows, inner, top + y, first + tx);
            }
            b_tile[ty][tx] = cell(b, inner, columns, first + ty, x);
            __syncthreads();
            for (int k = 0; k < TILE; k++) {
                float from_b = b_tile[k][tx];
                for (int i = 0; i < CELLS; i++)
                    sum[i] += a_tile[ty + i * TILE][k] * from_b;
            }
            __syncthreads();
        }
        for (int i = 0; i < CELLS; i++) {
            int y = top + ty + i * TILE;
            if (y < rows && x < columns)
                c[y * columns + x] = sum[i];
        }
    }
}
