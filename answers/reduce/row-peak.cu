// A candidate is (value, column).
__device__ int2 better(int2 a, int2 b)
{
    return a.x > b.x || (a.x == b.x && a.y < b.y) ? a : b;
}

__global__ void row_peak(const int *in, int *out, int width)
{
    extern __shared__ int2 part[];
    int y = blockIdx.x;
    int tid = threadIdx.x;
    int2 best = make_int2(INT_MIN, INT_MAX);
    for (int x = tid; x < width; x += blockDim.x)
        best = better(best, make_int2(in[y * width + x], x));
    part[tid] = best;
    __syncthreads();
    for (int live = blockDim.x; live > 1; live = (live + 1) / 2) {
        int partner = tid + (live + 1) / 2;
        if (partner < live)
            part[tid] = better(part[tid], part[partner]);
        __syncthreads();
    }
    if (tid == 0)
        out[y] = part[0].y;
}
