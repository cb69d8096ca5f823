constant int WEIGHTS[5] = {1, 4, 6, 4, 1};

kernel void blur(global const uchar4 *in, global uchar4 *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    // TODO: blur it.
    out[y * width + x] = in[y * width + x];
}
