constexpr int TILE = 8;

__global__ void multiply(const int *a, const int *b, int *c, int rows,
                         int inner, int columns)
{
    __shared__ int a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int tx = threadIdx.x, ty = threadIdx.y;
    int sum = 0;
    for (int first = 0; first < inner; first += TILE) {
        int a_column = first + tx, b_row = first + ty;
        a_tile[ty][tx] = y < rows && a_column < inner ? a[y * inner + a_column] : 0;
        b_tile[ty][tx] = b_row < inner && x < columns ? b[b_row * columns + x] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += a_tile[ty][k] * b_tile[k][tx];
        __syncthreads();
    }
    if (x < columns && y < rows)
        c[y * columns + x] = sum;
}
