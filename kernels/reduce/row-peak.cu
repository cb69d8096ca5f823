// tune wg = 48
__global__ void row_peak(const int *in, int *out, int width)
{
    extern __shared__ int2 part[];
    int y = blockIdx.x;
    int tid = threadIdx.x;
    // Leave the first column of row y's largest value in out[y].
}
