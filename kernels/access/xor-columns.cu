__global__ void read_column(int *out, int column, int mask)
{
    __shared__ int tile[32][32];
    int t = threadIdx.x;
    for (int y = 0; y < 32; y++)
        tile[y][t ^ (y & mask)] = y + t;
    __syncthreads();
    out[t] = tile[t][column ^ (t & mask)];
}
