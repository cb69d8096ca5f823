/* gpuquiz plan
{
  "params": {"tile": 32, "rows": 8},
  "defines": {"TILE": "tile", "ROWS": "rows"},
  "launches": [{
    "kernel": "transpose",
    "global": ["round_up(width, tile)", "ceil_div(height, tile) * rows"],
    "local": ["tile", "rows"],
    "args": ["in", "out", {"int": "width"}, {"int": "height"}]
  }]
}
*/

kernel void transpose(global const float *in, global float *out, int width, int height)
{
    local float tile[TILE][TILE + 1];
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    int lx = get_local_id(0);
    for (int row = get_local_id(1); row < TILE; row += ROWS)
        if (left + lx < width && top + row < height)
            tile[row][lx] = in[(top + row) * width + left + lx];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int row = get_local_id(1); row < TILE; row += ROWS)
        if (left + lx < width && top + row < height)
            out[(left + row) * height + top + lx] = tile[lx][row];
}
