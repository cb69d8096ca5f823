#define TILE 8

kernel void multiply(global const int *a, global const int *b, global int *c,
                     int rows, int inner, int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= columns || y >= rows)
        return;
    int sum = 0;
    for (int k = 0; k < inner; k++)
        sum += a[y * inner + k] * b[k * columns + x];
    c[y * columns + x] = sum;
}
