__global__ void multiply(const int *rows, const int *columns, const int *values,
                         const int *x, int *y, int entries)
{
    // Your code here.
}
