__global__ void segments(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = in[i], top = 0;
    unsigned mine = 0xffu << (threadIdx.x & 24);
    for (int bit = 512; bit; bit /= 2)
        if (__any_sync(0xffffffff, x >= top + bit))
            top += bit;
    out[i] = top;
}
