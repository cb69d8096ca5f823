__global__ void row_median(const unsigned char *in, int *out, int width)
{
    int y = blockIdx.x;
    int tid = threadIdx.x;
    // Leave the median of row y in out[y].
}
