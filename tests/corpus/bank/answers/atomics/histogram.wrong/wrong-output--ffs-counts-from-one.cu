__global__ void histogram(const unsigned char *in, unsigned *bins, int n)
{
    __shared__ unsigned own[2][16];
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
    if (lane < 16)
        own[warp][lane] = 0;
    __syncwarp();
    int bin = i < n ? in[i] & 15 : -1;
    unsigned peers = __match_any_sync(0xffffffff, bin);
    if (bin >= 0 && lane == __ffs(peers))
        own[warp][bin] = __popc(peers);
    __syncthreads();
    if (threadIdx.x < 16)
        atomicAdd(&bins[threadIdx.x], own[0][threadIdx.x] + own[1][threadIdx.x]);
}
