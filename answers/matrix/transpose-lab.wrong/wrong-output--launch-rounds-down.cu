/* gpuquiz plan
{
  "params": {"tile": 32, "rows": 8},
  "defines": {"TILE": "tile", "ROWS": "rows"},
  "launches": [{
    "kernel": "transpose",
    "global": ["round_up(width, tile)", "max(height / tile, 1) * rows"],
    "local": ["tile", "rows"],
    "args": ["in", "out", {"int": "width"}, {"int": "height"}]
  }]
}
*/

__global__ void transpose(const float *in, float *out, int width, int height)
{
    __shared__ float tile[TILE][TILE + 1];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    int lx = threadIdx.x;
    for (int row = threadIdx.y; row < TILE; row += ROWS)
        if (left + lx < width && top + row < height)
            tile[row][lx] = in[(top + row) * width + left + lx];
    __syncthreads();
    for (int row = threadIdx.y; row < TILE; row += ROWS)
        if (top + lx < height && left + row < width)
            out[(left + row) * height + top + lx] = tile[lx][row];
}
