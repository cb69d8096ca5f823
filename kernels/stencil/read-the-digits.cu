__constant__ int weights[3] = {1, 10, 100};

__device__ int edge(int j, int n)
{
    return j < 0 ? -j : j >= n ? 2 * n - 2 - j : j;
}

__global__ void convolve(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int k = -1; k <= 1; k++) {
        int j = i - k;
        sum += weights[1 + k] * in[edge(j, n)];
    }
    out[i] = sum;
}
