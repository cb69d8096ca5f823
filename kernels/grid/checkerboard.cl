kernel void checkerboard(global const int *in, global int *out,
                         int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int i = y * width + x;
    if (i < width * height)
        out[i] = (x + y) % 2 == 1 ? -in[i] : in[i];
}
