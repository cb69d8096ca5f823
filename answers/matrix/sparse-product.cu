__global__ void multiply(const int *row_starts, const int *columns, const float *values,
                         const float *x, float *y, int rows)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    float sum = 0;
    for (int k = row_starts[row], end = row_starts[row + 1]; k < end; k++)
        sum += values[k] * x[columns[k]];
    y[row] = sum;
}
