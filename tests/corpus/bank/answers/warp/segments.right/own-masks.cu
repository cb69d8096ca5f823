__global__ void segments(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned mask = 0xffu << (threadIdx.x & 24);
    out[i] = __reduce_max_sync(mask, in[i]);
}
