#define TILE 32
#define PATCH 64

kernel void transpose(global const int *in, global int *out,
                      int width, int height)
{
    local int tile[PATCH][PATCH + 1];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * PATCH, top = get_group_id(1) * PATCH;
    int mine[4];
    for (int quarter = 0; quarter < 4; quarter++) {
        int x = quarter % 2 * TILE + tx, y = quarter / 2 * TILE + ty;
        bool inside = left + x < width && top + y < height;
        mine[quarter] = inside ? in[(top + y) * width + left + x] : 0;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        int x = quarter % 2 * TILE + tx, y = quarter / 2 * TILE + ty;
        tile[y][x] = mine[quarter];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int quarter = 0; quarter < 4; quarter++) {
        int x = quarter % 2 * TILE + tx, y = quarter / 2 * TILE + ty;
        if (top + x < height && left + y < width)
            out[(left + y) * height + top + x] = tile[x][y];
    }
}
