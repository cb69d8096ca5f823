kernel void product(global const float *a, global const float *b, global float *c, int n)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n && x < n && y < n; k++)
        sum += a[y * n + k] * b[k * n + x];
    if (x < n && y < n)
        c[x * n + y] = sum;
}
// says: (row 0, column 1)
// says: rows and columns
