__global__ void diagonal(int *out)
{
    __shared__ int tile[32][PITCH];
    int t = threadIdx.x;
    for (int y = 0; y < 32; y++)
        tile[y][t] = y + t;
    __syncthreads();
    out[t] = tile[t][t];
}
