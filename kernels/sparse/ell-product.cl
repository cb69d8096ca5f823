kernel void to_ell(global const int *row_starts, global const int *columns,
                   global const int *values, global int *ell_columns,
                   global int *ell_values, int height, int slots)
{
    // Your code here.
}

kernel void multiply(global const int *ell_columns,
                     global const int *ell_values, global const int *x,
                     global int *y, int height, int slots)
{
    // Your code here.
}
