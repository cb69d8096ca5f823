__global__ void mandelbrot(int *counts, int width, int height, float left,
                           float top, float step, int limit)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float c_re = left + x * step, c_im = top + y * step;
    // TODO: count the repetitions for c.
    counts[y * width + x] = 0;
}
