#define TILE 16
#define PATCH 64

// Row y, column x of a matrix, or 0 if that lies outside it.
float cell(global const float *m, int height, int width, int y, int x)
{
    return y < height && x < width ? m[y * width + x] : 0.0f;
}

kernel void multiply(global const float *a, global const float *b,
                     global float *c, int rows, int inner, int columns)
{
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * PATCH, top = get_group_id(1) * PATCH;
    int right = min(left + PATCH, columns), bottom = min(top + PATCH, rows);
    for (int y0 = top; y0 < bottom; y0 += TILE) {
        for (int x0 = left; x0 < right; x0 += TILE) {
            int x = x0 + tx, y = y0 + ty;
            float sum = 0;
            for (int first = 0; first < inner; first += TILE) {
                a_tile[ty][tx] = cell(a, rows, inner, y, first + tx);
                b_tile[ty][tx] = cell(b, inner, columns, first + ty, x);
                barrier(CLK_LOCAL_MEM_FENCE);
                for (int k = 0; k < TILE; k++)
                    sum += a_tile[ty][k] * b_tile[k][tx];
                barrier(CLK_LOCAL_MEM_FENCE);
            }
            if (y < rows && x < columns)
                c[y * columns + x] = sum;
        }
    }
}
