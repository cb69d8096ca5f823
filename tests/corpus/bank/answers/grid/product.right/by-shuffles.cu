__global__ void product(const float *a, const float *b, float *c, int n)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int t = 0; t < n; t += 4) {
        float x = row < n && t + threadIdx.x < n ? a[row * n + t + threadIdx.x] : 0,
              y = col < n && t + threadIdx.y < n ? b[(t + threadIdx.y) * n + col] : 0;
        for (int k = 0; k < 4; k++)
            sum += __shfl_sync(0xffff, x, k, 4) * __shfl_sync(0xffff, y, 4 * k + threadIdx.x);
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
