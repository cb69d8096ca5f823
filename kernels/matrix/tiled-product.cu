constexpr int TILE = 8;

__global__ void multiply(const int *a, const int *b, int *c, int rows,
                         int inner, int columns)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= columns || y >= rows)
        return;
    int sum = 0;
    for (int k = 0; k < inner; k++)
        sum += a[y * inner + k] * b[k * columns + x];
    c[y * columns + x] = sum;
}
