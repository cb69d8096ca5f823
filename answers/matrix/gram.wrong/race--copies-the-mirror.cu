// Reads a cell that another thread may not have stored yet.
__global__ void gram(const int *a, int *c, int rows, int columns)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= columns || y >= columns)
        return;
    if (y > x) {
        c[y * columns + x] = c[x * columns + y];
        return;
    }
    int sum = 0;
    for (int k = 0; k < rows; k++)
        sum += a[k * columns + y] * a[k * columns + x];
    c[y * columns + x] = sum;
}
