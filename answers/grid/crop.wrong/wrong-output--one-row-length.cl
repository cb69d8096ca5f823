kernel void crop(global const int *in, global int *out, int in_width,
                 int left, int top, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < width && y < height)
        out[y * width + x] = in[(top + y) * width + left + x];
}
