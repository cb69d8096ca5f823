__global__ void scan(const int *in, int *out, int n)
{
    __shared__ int totals[4];
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x & 31, warp = threadIdx.x >> 5,
        x = i < n ? in[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        int y = __shfl_up_sync(0xffffffff, x, d);
        if (lane >= d)
            x += y;
    }
    totals[warp] = x;
    __syncthreads();
    for (int w = 0; w < warp; w++)
        x += totals[w];
    if (i < n)
        out[i] = x;
}
