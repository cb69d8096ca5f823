__global__ void keep(const int *in, int *out, int *count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
    unsigned warp = threadIdx.x < 32 ? 0xffffffff : 0xffff;
    bool wanted = i < n && in[i] > 0;
    unsigned votes = __ballot_sync(warp, wanted);
    int base = 0;
    if (lane == 0)
        base = atomicAdd(count, __popc(votes));
    base = __shfl_sync(warp, base, 0);
    if (wanted)
        out[base + __popc(votes & ((1u << lane) - 1))] = in[i];
}
