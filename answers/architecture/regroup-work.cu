__device__ unsigned mix_even(unsigned x)
{
    for (int round = 0; round < 4; round++)
        x = (x ^ (x >> 7)) * 40503u;
    return x;
}

__device__ unsigned mix_odd(unsigned x)
{
    for (int round = 0; round < 4; round++)
        x = (x + 977u) ^ (x << 5);
    return x;
}

__global__ void scramble(const unsigned *in, unsigned *out, int n)
{
    // The first warp takes the even cells of the block, and the second the odd ones.
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    int i = blockIdx.x * 64 + 2 * lane + warp;
    if (i >= n)
        return;
    if (i % 2 == 0)
        out[i] = mix_even(in[i]);
    else
        out[i] = mix_odd(in[i]);
}
