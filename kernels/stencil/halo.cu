__device__ int clamp(int v, int low, int high)
{
    return min(max(v, low), high);
}

__global__ void window_sum(const int *in, int *out, int radius, int n)
{
    extern __shared__ int tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = -radius; k <= radius; k++)
        sum += in[clamp(i + k, 0, n - 1)];
    out[i] = sum;
}
