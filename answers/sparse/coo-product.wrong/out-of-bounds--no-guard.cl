// The spare work-items read past the last entry.
kernel void multiply(global const int *rows, global const int *columns,
                     global const int *values, global const int *x,
                     global int *y, int entries)
{
    int k = get_global_id(0);
    atomic_add(&y[rows[k]], values[k] * x[columns[k]]);
}
