__global__ void segments(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = in[i];
#pragma unroll
    for (int d = 1; d < 8; d <<= 1)
        x = max(x, __shfl_down_sync(0xffffffff, x, d, 8));
    out[i] = __shfl_sync(0xffffffff, x, 0);
}
