// Each work-item still loads the whole mask.
#define TILE 8
#define MAX_RADIUS 5

kernel void convolve(global const int *in, global const int *mask,
                     global int *out, int width, int height, int radius)
{
    local int tile[TILE + 2 * MAX_RADIUS][TILE + 2 * MAX_RADIUS];
    local int weights[(2 * MAX_RADIUS + 1) * (2 * MAX_RADIUS + 1)];
    int x = get_global_id(0);
    int y = get_global_id(1);
    int tx = get_local_id(0), ty = get_local_id(1);
    int side = 2 * radius + 1, span = TILE + 2 * radius;
    for (int k = ty * TILE + tx; k < side * side; k += TILE * TILE)
        weights[k] = mask[k];
    for (int r = ty; r < span; r += TILE) {
        for (int c = tx; c < span; c += TILE) {
            int row = y - ty - radius + r, column = x - tx - radius + c;
            bool inside = row >= 0 && row < height &&
                          column >= 0 && column < width;
            tile[r][c] = inside ? in[row * width + column] : 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x >= width || y >= height)
        return;
    int sum = 0;
    for (int r = 0; r < side; r++)
        for (int c = 0; c < side; c++)
            sum += mask[r * side + c] * tile[ty + r][tx + c];
    out[y * width + x] = sum;
}
