#define SIDE 8

int pixel(global const int *in, int x, int y, int width, int height)
{
    return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void box_sum(global const int *in, global int *out, int width, int height)
{
    local int tile[SIDE + 2][SIDE + 2];
    int x = get_global_id(0), y = get_global_id(1);
    int lx = get_local_id(0), ly = get_local_id(1);

    for (int t = ly * SIDE + lx; t < (SIDE + 2) * (SIDE + 2); t += SIDE * SIDE) {
        int tx = t % (SIDE + 2), ty = t / (SIDE + 2);
        tile[ty][tx] = pixel(in, x - lx - 1 + tx, y - ly - 1 + ty, width, height);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    int sum = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            sum += tile[ly + dy][lx + dx];
    if (x < width && y < height)
        out[y * width + x] = sum;
}
