kernel void max_pool(global const float *in, global float *out, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int c = get_global_id(2);
    // Store the largest value of square (x, y) of channel c.
}
