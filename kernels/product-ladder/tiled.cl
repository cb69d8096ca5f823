#define TILE 16
#define PATCH 64

kernel void multiply(global const float *a, global const float *b,
                     global float *c, int rows, int inner, int columns)
{
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * PATCH, top = get_group_id(1) * PATCH;
    int right = min(left + PATCH, columns), bottom = min(top + PATCH, rows);
    for (int y = top + ty; y < bottom; y += TILE) {
        for (int x = left + tx; x < right; x += TILE) {
            float sum = 0;
            for (int k = 0; k < inner; k++)
                sum += a[y * inner + k] * b[k * columns + x];
            c[y * columns + x] = sum;
        }
    }
}
