__global__ void total(const float *in, float *out, int n)
{
    static __shared__ float warps[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float v = i < n ? in[i] : 0;
    for (int m = 16; m; m >>= 1)
        v += __shfl_xor_sync(~0u, v, m);
    if (lane == 0)
        warps[warp] = v;
    __syncthreads();
    if (warp == 0) {
        v = warps[lane];
        for (int m = 16; m; m >>= 1)
            v += __shfl_xor_sync(~0u, v, m);
        if (lane == 0)
            atomicAdd(out, v);
    }
}
