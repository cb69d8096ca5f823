kernel void gram(global const int *a, global int *c, int rows, int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= columns || y > x)
        return;
    int sum = 0;
    for (int k = 0; k < rows; k++)
        sum += a[k * columns + y] * a[k * columns + x];
    c[y * columns + x] = sum;
    if (x != y)
        c[x * columns + y] = sum;
}
