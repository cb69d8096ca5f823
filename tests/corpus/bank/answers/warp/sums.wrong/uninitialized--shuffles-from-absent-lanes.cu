__global__ void sums(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, size = 32, x = i < n ? in[i] : 0;
    for (int d = size / 2; d; d /= 2)
        x += __shfl_down_sync(0xffffffff >> (32 - size), x, d, size);
    if (threadIdx.x % 32 == 0)
        out[blockIdx.x * 2 + threadIdx.x / 32] = x;
}
