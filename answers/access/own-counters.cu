__global__ void most_common(const int *in, int *out, int width, int height)
{
    __shared__ int counts[16][64];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    if (x >= width)
        return;
    for (int v = 0; v < 16; v++)
        counts[v][t] = 0;
    for (int y = 0; y < height; y++) {
        int v = in[y * width + x];
        counts[v][t]++;
    }
    int best = 0;
    for (int v = 1; v < 16; v++)
        if (counts[v][t] > counts[best][t])
            best = v;
    out[x] = best;
}
