__global__ void fill_top(int *out, int width, int rows)
{
    int x = threadIdx.x;
    int y = threadIdx.y;
    if (y < rows)
        out[y * width + x] = 1;
}
