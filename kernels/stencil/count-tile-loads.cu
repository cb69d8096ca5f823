__global__ void load_tile(const int *in, int *out, int side, int radius)
{
    __shared__ int tile[256];
    int t = threadIdx.y * side + threadIdx.x;
    int span = side + 2 * radius;
    for (int k = t; k < span * span; k += side * side)
        tile[k] = in[k / span * 32 + k % span];
    __syncthreads();
    out[t] = tile[t];
}
