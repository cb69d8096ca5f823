// The last tile reaches beyond inner.
#define TILE 8

kernel void multiply(global const int *a, global const int *b, global int *c,
                     int rows, int inner, int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    int lx = get_local_id(0), ly = get_local_id(1);
    local int a_tile[TILE][TILE], b_tile[TILE][TILE];
    int sum = 0;
    for (int first = 0; first < inner; first += TILE) {
        int a_column = first + lx, b_row = first + ly;
        a_tile[ly][lx] = y < rows ? a[y * inner + a_column] : 0;
        b_tile[ly][lx] = x < columns ? b[b_row * columns + x] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += a_tile[ly][k] * b_tile[k][lx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x < columns && y < rows)
        c[y * columns + x] = sum;
}
