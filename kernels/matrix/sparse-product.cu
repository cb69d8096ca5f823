__global__ void multiply(const int *row_starts, const int *columns, const float *values,
                         const float *x, float *y, int rows)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: compute y[row].
}
