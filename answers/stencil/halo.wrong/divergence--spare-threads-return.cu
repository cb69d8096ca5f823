// The spare threads neither load nor reach the barrier.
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
    int tid = threadIdx.x;
    int first = i - tid - radius; // where tile[0] comes from
    for (int t = tid; t < blockDim.x + 2 * radius; t += blockDim.x)
        tile[t] = in[clamp(first + t, 0, n - 1)];
    __syncthreads();
    int sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += tile[tid + k];
    out[i] = sum;
}
