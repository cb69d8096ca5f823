constexpr int TILE = 16;
constexpr int PATCH = 64;

__global__ void multiply(const float *a, const float *b,
                         float *c, int rows, int inner, int columns)
{
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * PATCH, top = blockIdx.y * PATCH;
    int right = min(left + PATCH, columns), bottom = min(top + PATCH, rows);
    for (int y = top + tx; y < bottom; y += TILE) {
        for (int x = left + ty; x < right; x += TILE) {
            c[y * columns + x] = 0;
            for (int k = 0; k < inner; k++)
                c[y * columns + x] += a[y * inner + k] * b[k * columns + x];
        }
    }
}
