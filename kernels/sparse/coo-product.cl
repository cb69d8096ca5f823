kernel void multiply(global const int *rows, global const int *columns,
                     global const int *values, global const int *x,
                     global int *y, int entries)
{
    // Your code here.
}
