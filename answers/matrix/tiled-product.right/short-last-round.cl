// Shortens the last round and pads nothing. The tile of b is kept transposed.
#define TILE 8

kernel void multiply(global const int *a, global const int *b, global int *c,
                     int rows, int inner, int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    int lx = get_local_id(0), ly = get_local_id(1);
    local int a_rows[TILE][TILE + 1], b_columns[TILE][TILE + 1];
    bool inside = x < columns && y < rows;
    int sum = 0;
    for (int first = 0; first < inner; first += TILE) {
        int length = min(TILE, inner - first);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (y < rows && lx < length)
            a_rows[ly][lx] = a[y * inner + first + lx];
        if (x < columns && ly < length)
            b_columns[lx][ly] = b[(first + ly) * columns + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; inside && k < length; k++)
            sum += a_rows[ly][k] * b_columns[lx][k];
    }
    if (inside)
        c[y * columns + x] = sum;
}
