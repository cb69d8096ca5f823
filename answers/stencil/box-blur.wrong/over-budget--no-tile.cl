// Avoids the halo by loading nine pixels for each.
int pixel(global const int *in, int x, int y, int width, int height)
{
    return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void box_sum(global const int *in, global int *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    int sum = 0;
    for (int dy = 0; dy < 3; dy++)
        for (int dx = 0; dx < 3; dx++)
            sum += pixel(in, x + dx - 1, y + dy - 1, width, height);
    if (x < width && y < height)
        out[y * width + x] = sum;
}
