kernel void mandelbrot(global int *counts, int width, int height, float left, float top, float step,
                       int limit)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float c_re = left + x * step, c_im = top + y * step;
    // TODO: count the repetitions for c.
    counts[y * width + x] = 0;
}
