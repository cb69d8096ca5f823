__global__ void row_sums(const int *in, int *out, int width)
{
    __shared__ int partial[32];
    int y = blockIdx.x;
    int t = threadIdx.x;
    int sum = 0;
    for (int x = t; x < width; x += 32)
        sum += in[y * width + x];
    partial[t] = sum;
    if (t == 0) {
        for (int k = 1; k < 32; k++)
            sum += partial[k];
        out[y] = sum;
    }
}
