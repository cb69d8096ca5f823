struct Filter {
    int radius;
    short taps[5];
};

__constant__ Filter filter = {2, {1, 2, 3, 2, 1}};

__global__ void smooth(const int *in, int *out, int n)
{
    auto i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k <= 2 * filter.radius; ++k) {
        auto j = i + k - filter.radius;
        if (j >= 0 && (int)j < n)
            sum += filter.taps[k] * in[(int)j];
    }
    out[i] = sum;
}
