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
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    if (i % 2 == 0)
        out[i] = mix_even(in[i]);
    else
        out[i] = mix_odd(in[i]);
}
