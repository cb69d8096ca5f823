__global__ void spread(const int *in, int *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= width)
        return;
    int low = INT_MAX;
    for (int y = 0; y < height; y++)
        low = min(low, in[y * width + x]);
    int total = 0;
    for (int y = 0; y < height; y++) {
        int above = in[y * width + x] - low;
        total += above * above;
    }
    out[x] = total;
}
