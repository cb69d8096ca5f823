#define TILE 16
#define PATCH 64
#define CELLS 4 // PATCH / TILE

// Row y, column x of a matrix, or 0 if that lies outside it.
float cell(global const float *m, int height, int width, int y, int x)
{
    return y < height && x < width ? m[y * width + x] : 0.0f;
}

kernel void multiply(global const float *a, global const float *b,
                     global float *c, int rows, int inner, int columns)
{
    local float a_tile[PATCH][TILE], b_tile[TILE][PATCH];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * PATCH, top = get_group_id(1) * PATCH;
    float sum[CELLS][CELLS] = {{0}};
    for (int first = 0; first < inner; first += TILE) {
        for (int i = 0; i < CELLS; i++) {
            int x = tx + i * TILE, y = ty + i * TILE;
            a_tile[y][tx] = cell(a, rows, inner, top + y, first + tx);
            b_tile[ty][x] = cell(b, inner, columns, first + ty, left + x);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) {
            float from_a[CELLS], from_b[CELLS];
            for (int i = 0; i < CELLS; i++) {
                from_a[i] = a_tile[ty + i * TILE][k];
                from_b[i] = b_tile[k][tx + i * TILE];
            }
            for (int i = 0; i < CELLS; i++)
                for (int j = 0; j < CELLS; j++)
                    sum[i][j] += from_a[i] * from_b[j];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 0; i < CELLS; i++) {
        for (int j = 0; j < CELLS; j++) {
            int y = top + ty + i * TILE, x = left + tx + j * TILE;
            if (y < rows && x < columns)
                c[y * columns + x] = sum[i][j];
        }
    }
}
