/* gpuquiz plan
{
  "launches": [{
    "kernel": "transpose",
    "global": ["round_up(width, 32)", "round_up(height, 8)"],
    "local": [32, 8],
    "args": ["in", "out", {"int": "width"}, {"int": "height"}]
  }]
}
*/

__global__ void transpose(const float *in, float *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // Move the value in row y, column x of `in` to its place in `out`.
}
