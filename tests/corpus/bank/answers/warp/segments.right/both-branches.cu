__global__ void segments(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = in[i];
    for (int d = 1; d < 8; d *= 2) {
        if (threadIdx.x & d)
            x = max(x, __shfl_xor_sync(0xffffffff, x, d));
        else
            x = max(__shfl_xor_sync(0xffffffff, x, d), x);
    }
    out[i] = x;
}
