// Moves the block to its place, and leaves its contents as they were.
#define TILE 16

kernel void transpose(global const int *in, global int *out, int width, int height)
{
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    int lx = 4 * get_local_id(0), ly = get_local_id(1);
    local int tile[TILE][TILE];
    vstore4((int4)(0), 0, &tile[ly][lx]);
    if (left + lx < width && top + ly < height)
        vstore4(vload4(0, &in[(top + ly) * width + left + lx]), 0, &tile[ly][lx]);
    barrier(CLK_LOCAL_MEM_FENCE);
    // In out, the block starts at row left, column top.
    if (top + lx < height && left + ly < width) {
        int4 column = vload4(0, &tile[ly][lx]);
        vstore4(column, 0, &out[(left + ly) * height + top + lx]);
    }
}
