kernel void mandelbrot(global int *counts, int width, int height, float left, float top, float step,
                       int limit)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float c_re = fma((float)x, step, left), c_im = fma((float)y, step, top);
    float re = 0, im = 0;
    int count = 0;
    while (count < limit && fma(re, re, im * im) <= 4) {
        float next_re = fma(re, re, fma(-im, im, c_re));
        im = fma(2 * re, im, c_im);
        re = next_re;
        count++;
    }
    counts[y * width + x] = count;
}
