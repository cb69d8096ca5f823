#define TILE 8
#define MAX_RADIUS 5

__global__ void convolve(const int *in, const int *mask, int *out, int width,
                         int height, int radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int side = 2 * radius + 1, sum = 0;
    for (int r = 0; r < side; r++) {
        for (int c = 0; c < side; c++) {
            int row = y - radius + r, column = x - radius + c;
            if (row >= 0 && row < height && column >= 0 && column < width)
                sum += mask[r * side + c] * in[row * width + column];
        }
    }
    out[y * width + x] = sum;
}
