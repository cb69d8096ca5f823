constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void keep_positive(const int *in, int *out, int *counts, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    int v = i < n ? in[i] : 0;
    unsigned keepers = __ballot_sync(FULL_MASK, v > 0);
    unsigned below = (1u << lane) - 1;
    if (v > 0)
        out[i - lane + __popc(keepers & below)] = v;
    if (lane == 0 && i < n)
        counts[i / 32] = __popc(keepers);
}
