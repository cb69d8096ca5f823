__global__ void to_ell(const int *row_starts, const int *columns,
                       const int *values, int *ell_columns, int *ell_values,
                       int height, int slots)
{
    // Your code here.
}

__global__ void multiply(const int *ell_columns, const int *ell_values,
                         const int *x, int *y, int height, int slots)
{
    // Your code here.
}
