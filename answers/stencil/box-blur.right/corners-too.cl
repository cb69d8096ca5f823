// Each corner work-item also loads its diagonal neighbour.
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

    tile[ly + 1][lx + 1] = pixel(in, x, y, width, height);
    if (lx == 0)
        tile[ly + 1][0] = pixel(in, x - 1, y, width, height);
    if (lx == SIDE - 1)
        tile[ly + 1][SIDE + 1] = pixel(in, x + 1, y, width, height);
    if (ly == 0)
        tile[0][lx + 1] = pixel(in, x, y - 1, width, height);
    if (ly == SIDE - 1)
        tile[SIDE + 1][lx + 1] = pixel(in, x, y + 1, width, height);
    int outward_x = (lx == SIDE - 1) - (lx == 0), outward_y = (ly == SIDE - 1) - (ly == 0);
    if (outward_x && outward_y)
        tile[ly + 1 + outward_y][lx + 1 + outward_x] =
            pixel(in, x + outward_x, y + outward_y, width, height);
    barrier(CLK_LOCAL_MEM_FENCE);

    int sum = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            sum += tile[ly + dy][lx + dx];
    if (x < width && y < height)
        out[y * width + x] = sum;
}
