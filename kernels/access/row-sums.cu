__global__ void row_sums(const int *in, int *out, int width)
{
    int y = blockIdx.x;
    if (threadIdx.x == 0) {
        int sum = 0;
        for (int x = 0; x < width; x++)
            sum += in[y * width + x];
        out[y] = sum;
    }
}
