__global__ void histogram(const unsigned char *in, unsigned *bins, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, bin = i < n ? in[i] % 16 : 16;
    for (int b = 0; b < 16; ++b) {
        int count = __syncthreads_count(bin == b);
        if (threadIdx.x == b)
            atomicAdd(bins + b, count);
    }
}
