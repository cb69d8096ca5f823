__global__ void count_zeros(const unsigned long long *bits, int *zeros,
                            int offset, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        zeros[i] = min(__clzll(bits[i] << offset), 64 - offset);
}
