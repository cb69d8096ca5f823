__global__ void count_zeros(const unsigned long long *bits, int *zeros,
                            int offset, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    long long value = bits[i];
    int count = 0;
    for (int bit = 63 - offset; bit >= 0; bit--) {
        long long power = powf(2.0f, (float)bit);
        if (value / power % 2 == 1)
            break;
        count++;
    }
    zeros[i] = count;
}
