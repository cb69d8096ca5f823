__global__ void segments(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = in[i];
    for (int d = 4; d > 0; d /= 2)
        x = max(x, __shfl_xor_sync(0xffffffff, x, d, 8));
    out[i] = x;
}
