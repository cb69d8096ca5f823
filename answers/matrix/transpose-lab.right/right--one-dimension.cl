/* gpuquiz plan
{
  "defines": {"W": "width", "H": "height"},
  "launches": [{"kernel": "turn", "global": "width * height", "args": ["out", "in"]}]
}
*/

kernel void turn(global float *to, global const float *from)
{
    int i = get_global_id(0);
    to[i] = from[i % H * W + i / H];
}
