__global__ void masks(const unsigned *in, unsigned *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicXor((unsigned long long *)out + in[i] / 64, 1ull << (in[i] & 63));
}
