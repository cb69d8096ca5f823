kernel void turn(global const int *in, global int *out, int width, int height)
{
    int i = get_global_id(0);
    if (i < width * height)
        out[i] = in[(height - 1 - i % width) * width + i / width];
}
