__global__ void sums(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = i < n ? in[i] : 0, total = 0;
    unsigned mask = threadIdx.x < 32 ? 0xffffffff : 0xffff;
    for (int bit = 0; !__all_sync(mask, x >> bit == 0); bit++)
        total += __popc(__ballot_sync(mask, x >> bit & 1)) << bit;
    if (threadIdx.x % 32 == 0)
        out[blockIdx.x * 2 + threadIdx.x / 32] = total;
}
