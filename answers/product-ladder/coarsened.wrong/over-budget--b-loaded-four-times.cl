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
    local float a_tile[PATCH][TILE], b_tile[TILE][TILE];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * PATCH, top = get_group_id(1) * PATCH;
    for (int x0 = left; x0 < min(left + PATCH, columns); x0 += TILE) {
        int x = x0 + tx;
        float sum[CELLS] = {0};
        for (int first = 0; first < inner; first += TILE) {
            for (int i = 0; i < CELLS; i++) {
                int y = ty + i * TILE;
                a_tile[y][tx] = cell(a, rows, inner, top + y, first + tx);
            }
            b_tile[ty][tx] = cell(b, inner, columns, first + ty, x);
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int k = 0; k < TILE; k++) {
                for (int i = 0; i < CELLS; i++)
                    sum[i] += a_tile[ty + i * TILE][k] * b_tile[k][tx];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        for (int i = 0; i < CELLS; i++) {
            int y = top + ty + i * TILE;
            if (y < rows && x < columns)
                c[y * columns + x] = sum[i];
        }
    }
}
