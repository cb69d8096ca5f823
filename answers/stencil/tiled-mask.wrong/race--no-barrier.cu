// The tile is read before it is complete.
#define TILE 8
#define MAX_RADIUS 5

__global__ void convolve(const int *in, const int *mask, int *out, int width,
                         int height, int radius)
{
    __shared__ int tile[TILE + 2 * MAX_RADIUS][TILE + 2 * MAX_RADIUS];
    __shared__ int weights[(2 * MAX_RADIUS + 1) * (2 * MAX_RADIUS + 1)];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x, ty = threadIdx.y;
    int side = 2 * radius + 1, span = TILE + 2 * radius;
    for (int k = ty * TILE + tx; k < side * side; k += TILE * TILE)
        weights[k] = mask[k];
    for (int r = ty; r < span; r += TILE) {
        for (int c = tx; c < span; c += TILE) {
            int row = y - ty - radius + r, column = x - tx - radius + c;
            bool inside = row >= 0 && row < height &&
                          column >= 0 && column < width;
            tile[r][c] = inside ? in[row * width + column] : 0;
        }
    }
    if (x >= width || y >= height)
        return;
    int sum = 0;
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++)
            sum += weights[r * side + c] * tile[ty + r][tx + c];
    out[y * width + x] = sum;
}
