kernel void multiply(global const int *row_starts, global const int *columns,
                     global const float *values, global const float *x, global float *y, int rows)
{
    int row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0;
    for (int k = row_starts[row + 1] - 1; k >= row_starts[row]; k--)
        sum += values[k] * x[columns[k]];
    y[row] = sum;
}
