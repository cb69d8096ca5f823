constexpr unsigned FULL_MASK = 0xffffffff;

// Every lane of a whole warp calls this, and each gets the largest v.
__device__ int largest_in_warp(int v)
{
    for (int bit = 16; bit > 0; bit /= 2)
        v = max(v, __shfl_xor_sync(FULL_MASK, v, bit));
    return v;
}

__global__ void max_groups(const int *in, int *out, int n)
{
    __shared__ int partial[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    int warp = threadIdx.x / 32;
    int mine = largest_in_warp(i < n ? in[i] : INT_MIN);
    if (lane == 0)
        partial[warp] = mine;
    __syncthreads();
    if (warp == 0) {
        int warps = blockDim.x / 32;
        int best = largest_in_warp(lane < warps ? partial[lane] : INT_MIN);
        if (lane == 0)
            out[blockIdx.x] = best;
    }
}
