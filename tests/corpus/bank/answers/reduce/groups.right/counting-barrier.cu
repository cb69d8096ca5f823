__global__ void sum(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, total = 0;
    unsigned x = i < n ? in[i] + 100 : 100;
    for (int bit = 0; bit < 8; bit++)
        total += __syncthreads_count(x >> bit & 1) << bit;
    if (threadIdx.x == 0)
        out[blockIdx.x] = total - 100 * (int)blockDim.x;
}
