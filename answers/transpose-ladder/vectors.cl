#define TILE 32
#define PATCH 64

kernel void transpose(global const int *in, global int *out,
                      int width, int height)
{
    local int tile[PATCH][PATCH + 1];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * PATCH, top = get_group_id(1) * PATCH;
    // A warp covers 4 rows of 32 values, with 8 lanes in each row.
    int x = ty % 2 * TILE + tx % 8 * 4, y = ty / 2 * 4 + tx / 8;
    if (left + x < width && top + y < height) {
        int i = (top + y) * width + left + x;
        int4 four = *(global const int4 *)&in[i];
        tile[y][x] = four.x;
        tile[y][x + 1] = four.y;
        tile[y][x + 2] = four.z;
        tile[y][x + 3] = four.w;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top + x < height && left + y < width) {
        int i = (left + y) * height + top + x;
        int4 four = (int4)(tile[x][y], tile[x + 1][y],
                           tile[x + 2][y], tile[x + 3][y]);
        *(global int4 *)&out[i] = four;
    }
}
