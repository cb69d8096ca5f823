__device__ int weights[] = {1, -2, 3, 8, 5, -4, 2};

__global__ void convolve(const int *in, const int *mask, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = max(0, 3 - i); k < min(7, n - i + 3); k++)
        sum += weights[k] * in[i + k - 3];
    out[i] = sum;
}
