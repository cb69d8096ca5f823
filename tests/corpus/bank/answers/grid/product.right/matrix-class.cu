struct Matrix {
    const float *cells;
    int n;
    __device__ float at(int r, int c) const
    {
        return r < n && c < n ? cells[r * n + c] : 0.f;
    }
};

template <int N> __device__ float dot(const float (&left)[N][N], const float (&right)[N][N])
{
    float sum = 0.f;
    for (int k = 0; k < N; k++)
        sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    return sum;
}

__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const Matrix A{a, n}, B{b, n};
    const int row = blockIdx.y * blockDim.y + threadIdx.y,
              col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0.f;
    for (int t = 0; t < n; t += TILE) {
        left[threadIdx.y][threadIdx.x] = A.at(row, t + threadIdx.x);
        right[threadIdx.y][threadIdx.x] = B.at(t + threadIdx.y, col);
        __syncthreads();
        sum += dot(left, right);
        __syncthreads();
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
