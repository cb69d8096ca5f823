// One work-item fills both tiles.
#define TILE 8

kernel void multiply(global const int *a, global const int *b, global int *c,
                     int rows, int inner, int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    int lx = get_local_id(0), ly = get_local_id(1);
    local int from_a[TILE][TILE], from_b[TILE][TILE];
    int sum = 0;
    for (int first = 0; first < inner; first += TILE) {
        for (int t = 0; lx == 0 && ly == 0 && t < TILE * TILE; t++) {
            int j = t / TILE, k = t % TILE;
            bool inside = first + k < inner;
            from_a[j][k] = inside && y + j < rows ? a[(y + j) * inner + first + k] : 0;
            from_b[k][j] = inside && x + j < columns ? b[(first + k) * columns + x + j] : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += from_a[ly][k] * from_b[k][lx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x < columns && y < rows)
        c[y * columns + x] = sum;
}
