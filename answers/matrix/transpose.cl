#define TILE 16

kernel void transpose(global const int *in, global int *out, int width, int height)
{
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    int lx = 4 * get_local_id(0), ly = get_local_id(1);
    local int tile[TILE][TILE];
    if (left + lx < width && top + ly < height)
        vstore4(vload4(0, &in[(top + ly) * width + left + lx]), 0, &tile[ly][lx]);
    barrier(CLK_LOCAL_MEM_FENCE);
    // In out, the block starts at row left, column top.
    if (top + lx < height && left + ly < width) {
        int4 column = (int4)(tile[lx][ly], tile[lx + 1][ly], tile[lx + 2][ly], tile[lx + 3][ly]);
        vstore4(column, 0, &out[(left + ly) * height + top + lx]);
    }
}
