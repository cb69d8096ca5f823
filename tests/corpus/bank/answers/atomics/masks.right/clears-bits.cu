__global__ void masks(const unsigned *in, unsigned *out, int n)
{
    __shared__ unsigned even[4];
    if (threadIdx.x < 4)
        even[threadIdx.x] = ~0u;
    __syncthreads();
    for (int turn = 0; turn < blockDim.x; turn++) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (turn == threadIdx.x && i < n) {
            unsigned bit = __brev(0x80000000u >> in[i] % 32), *word = even + in[i] / 32;
            if (!(atomicAnd(word, ~bit) & bit))
                atomicOr(word, bit);
        }
        __syncthreads();
    }
    if (threadIdx.x < 4)
        atomicXor(out + threadIdx.x, ~even[threadIdx.x]);
}
