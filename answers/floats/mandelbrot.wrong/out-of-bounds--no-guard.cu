__global__ void mandelbrot(int *counts, int width, int height, float left,
                           float top, float step, int limit)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    float c_re = left + x * step, c_im = top + y * step;
    float re = 0, im = 0;
    int count = 0;
    while (count < limit && re * re + im * im <= 4) {
        float next_re = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next_re;
        count++;
    }
    counts[y * width + x] = count;
}
