constexpr unsigned FULL_MASK = 0xffffffff;

__global__ void differences(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32;
    if (i >= n)
        return;
    int v = in[i];
    int before = __shfl_up_sync(FULL_MASK, v, 1);
    if (lane == 0)
        before = i > 0 ? in[i - 1] : 0;
    out[i] = v - before;
}
