__global__ void row_heads(int *out, int team)
{
    __shared__ int tile[32][32];
    int t = threadIdx.x;
    for (int y = 0; y < 32; y++)
        tile[y][t] = y + t;
    __syncthreads();
    out[t] = tile[t / team][0];
}
