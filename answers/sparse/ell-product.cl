kernel void to_ell(global const int *row_starts, global const int *columns,
                   global const int *values, global int *ell_columns,
                   global int *ell_values, int height, int slots)
{
    int r = get_global_id(0);
    if (r >= height)
        return;
    int first = row_starts[r], length = row_starts[r + 1] - first;
    for (int s = 0; s < slots; s++) {
        int k = s * height + r;
        ell_columns[k] = s < length ? columns[first + s] : -1;
        ell_values[k] = s < length ? values[first + s] : 0;
    }
}

kernel void multiply(global const int *ell_columns,
                     global const int *ell_values, global const int *x,
                     global int *y, int height, int slots)
{
    int r = get_global_id(0);
    if (r >= height)
        return;
    int sum = 0;
    for (int s = 0; s < slots; s++) {
        int k = s * height + r;
        int column = ell_columns[k];
        if (column >= 0)
            sum += ell_values[k] * x[column];
    }
    y[r] = sum;
}
