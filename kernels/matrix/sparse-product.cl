kernel void multiply(global const int *row_starts, global const int *columns,
                     global const float *values, global const float *x, global float *y, int rows)
{
    int row = get_global_id(0);
    // TODO: compute y[row].
}
