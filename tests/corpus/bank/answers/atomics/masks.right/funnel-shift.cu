__global__ void masks(const unsigned *in, unsigned *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (unsigned word = 0; word < 4; word++) {
        unsigned bit = i < n && in[i] >> 5 == word ? __funnelshift_l(1, 1, in[i]) : 0;
        bit = __reduce_xor_sync(0xffffffff, bit);
        if (threadIdx.x % 32 == 0)
            atomicXor(out + word, bit);
    }
}
