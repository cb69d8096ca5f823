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

kernel void transpose(global const float *in, global float *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    // Move the value in row y, column x of `in` to its place in `out`.
}
