kernel void turn(global const int *in, global int *out, int width, int height)
{
    int i = get_global_id(0);
    if (i >= width * height)
        return;
    // The rows of out have height cells.
    int x = i % height;
    int y = i / height;
    out[i] = in[(height - 1 - x) * width + y];
}
