__global__ void masks(const unsigned *in, unsigned *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicXor(&out[in[i] / 32], 1u << in[i] % 32);
}
