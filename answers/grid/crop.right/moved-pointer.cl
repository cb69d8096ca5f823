kernel void crop(global const int *in, global int *out, int in_width,
                 int left, int top, int width, int height)
{
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    global const int *corner = in + top * in_width + left;
    out[y * width + x] = corner[y * in_width + x];
}
