__global__ void most_common(const int *in, int *out, int width, int height)
{
    __shared__ int counts[64][16];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    if (x >= width)
        return;
    for (int v = 0; v < 16; v++)
        counts[t][v] = 0;
    for (int y = 0; y < height; y++) {
        int v = in[y * width + x];
        counts[t][v]++;
    }
    int best = 0;
    for (int v = 1; v < 16; v++)
        if (counts[t][v] > counts[t][best])
            best = v;
    out[x] = best;
}
