constexpr int TILE = 16;

__global__ void vector_times_matrix(const int *v, const int *m, int *out,
                                    int rows, int columns)
{
    __shared__ int tile[TILE];
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    int sum = 0;
    for (int first = 0; first < rows; first += TILE) {
        int length = min(TILE, rows - first);
        if (tid < length)
            tile[tid] = v[first + tid];
        __syncthreads();
        if (x < columns) {
            for (int k = 0; k < length; k++)
                sum += tile[k] * m[(first + k) * columns + x];
        }
    }
    if (x < columns)
        out[x] = sum;
}
