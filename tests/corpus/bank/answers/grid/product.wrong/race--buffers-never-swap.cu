__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float s[2][2][TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * blockDim.y + threadIdx.y,
        col = blockIdx.x * blockDim.x + threadIdx.x, side = 0;
    float acc = 0;
    for (int t = 0; t < n; t += TILE) {
        s[side][0][y][x] = row < n && t + x < n ? a[row * n + t + x] : 0;
        s[side][1][y][x] = col < n && t + y < n ? b[(t + y) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            acc = __fmaf_rn(s[side][0][y][k], s[side][1][k][x], acc);
    }
    if (max(row, col) < n)
        c[row * n + col] = acc;
}
