__global__ void row_median(const unsigned char *in, int *out, int width)
{
    __shared__ int counts[256];
    int y = blockIdx.x;
    int tid = threadIdx.x;
    for (int bin = tid; bin < 256; bin += blockDim.x)
        counts[bin] = 0;
    __syncthreads();
    for (int x = tid; x < width; x += blockDim.x)
        atomicAdd(&counts[in[y * width + x]], 1);
    __syncthreads();
    if (tid == 0) {
        int value = 0, seen = counts[0];
        while (value < 255 && seen <= (width - 1) / 2)
            seen += counts[++value];
        out[y] = value;
    }
}
