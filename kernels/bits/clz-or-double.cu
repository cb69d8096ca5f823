__device__ int leading_zeros(unsigned long long x)
{
    return 1086 - (int)(__double_as_longlong((double)x) >> 52);
}

// Counts many times for each load, so that the counting is what gets timed.
__global__ void sum_zeros(const unsigned long long *in, int *out,
                          int rounds, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned long long first = in[i], x = first;
    int sum = 0;
    for (int r = 0; r < rounds; r++) {
        sum += leading_zeros(x);
        x += first;
    }
    out[i] = sum;
}
