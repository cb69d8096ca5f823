// Two entries of one row update the same cell.
__global__ void multiply(const int *rows, const int *columns, const int *values,
                         const int *x, int *y, int entries)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < entries)
        y[rows[k]] += values[k] * x[columns[k]];
}
