constexpr int TILE = 16;
constexpr int PATCH = 64;

// Row y, column x of a matrix, or 0 if that lies outside it.
__device__ float cell(const float *m, int height, int width, int y, int x)
{
    return y < height && x < width ? m[y * width + x] : 0.0f;
}

__global__ void multiply(const float *a, const float *b,
                         float *c, int rows, int inner, int columns)
{
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * PATCH, top = blockIdx.y * PATCH;
    int right = min(left + PATCH, columns), bottom = min(top + PATCH, rows);
    for (int y0 = top; y0 < bottom; y0 += TILE) {
        for (int x0 = left; x0 < right; x0 += TILE) {
            int x = x0 + tx, y = y0 + ty;
            float sum = 0;
            for (int first = 0; first < inner; first += TILE) {
                a_tile[ty][tx] = cell(a, rows, inner, y, first + tx);
                b_tile[ty][tx] = cell(b, inner, columns, first + ty, x);
                __syncthreads();
                for (int k = 0; k < TILE; k++)
                    sum += a_tile[ty][k] * b_tile[k][tx];
                __syncthreads();
            }
            if (y < rows && x < columns)
                c[y * columns + x] = sum;
        }
    }
}
