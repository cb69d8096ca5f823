#define TILE 32
#define PATCH 64

kernel void transpose(global const int *in, global int *out,
                      int width, int height)
{
    local int tile[TILE][TILE + 1];
    int tx = get_local_id(0), ty = get_local_id(1);
    for (int quarter = 0; quarter < 4; quarter++) {
        int left = get_group_id(0) * PATCH + quarter % 2 * TILE;
        int top = get_group_id(1) * PATCH + quarter / 2 * TILE;
        if (left + tx < width && top + ty < height)
            tile[ty][tx] = in[(top + ty) * width + left + tx];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (top + tx < height && left + ty < width)
            out[(left + ty) * height + top + tx] = tile[tx][ty];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
