kernel void turn(global const int *in, global int *out, int width, int height)
{
    int i = get_global_id(0);
    int y = i / width, x = i - y * width;
    if (y < height)
        out[x * height + height - 1 - y] = in[i];
}
