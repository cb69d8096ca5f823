// Avoids the race by having every work-item load all of v.
kernel void vector_times_matrix(global const int *v, global const int *m, global int *out,
                                int rows, int columns)
{
    int x = get_global_id(0);
    if (x >= columns)
        return;
    int sum = 0;
    for (int y = 0; y < rows; y++)
        sum += v[y] * m[y * columns + x];
    out[x] = sum;
}
