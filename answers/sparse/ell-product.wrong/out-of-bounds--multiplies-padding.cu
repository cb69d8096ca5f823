// Padding reads x[-1].
__global__ void to_ell(const int *row_starts, const int *columns,
                       const int *values, int *ell_columns, int *ell_values,
                       int height, int slots)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= height)
        return;
    int first = row_starts[r], length = row_starts[r + 1] - first;
    for (int s = 0; s < slots; s++) {
        int k = s * height + r;
        ell_columns[k] = s < length ? columns[first + s] : -1;
        ell_values[k] = s < length ? values[first + s] : 0;
    }
}

__global__ void multiply(const int *ell_columns, const int *ell_values,
                         const int *x, int *y, int height, int slots)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r >= height)
        return;
    int sum = 0;
    for (int s = 0; s < slots; s++) {
        int k = s * height + r;
        int column = ell_columns[k];
        sum += ell_values[k] * x[column];
    }
    y[r] = sum;
}
