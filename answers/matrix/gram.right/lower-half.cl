// Computes below the diagonal, and stores the diagonal twice.
kernel void gram(global const int *a, global int *c, int rows, int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (y < columns && x <= y) {
        int sum = 0;
        for (global const int *row = a; row < a + rows * columns; row += columns)
            sum += row[x] * row[y];
        c[x * columns + y] = c[y * columns + x] = sum;
    }
}
