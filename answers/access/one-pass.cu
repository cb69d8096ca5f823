__global__ void spread(const int *in, int *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= width)
        return;
    int low = INT_MAX, sum = 0, squares = 0;
    for (int y = 0; y < height; y++) {
        int v = in[y * width + x];
        low = min(low, v);
        sum += v;
        squares += v * v;
    }
    out[x] = squares - 2 * low * sum + height * low * low;
}
