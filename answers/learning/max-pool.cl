kernel void max_pool(global const float *in, global float *out, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int c = get_global_id(2);
    int out_width = (width + 1) / 2, out_height = (height + 1) / 2;
    if (x >= out_width || y >= out_height)
        return;
    float best = -INFINITY;
    for (int row = 2 * y; row < min(2 * y + 2, height); row++)
        for (int column = 2 * x; column < min(2 * x + 2, width); column++)
            best = fmax(best, in[(c * height + row) * width + column]);
    out[(c * out_height + y) * out_width + x] = best;
}
