__global__ void sums(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned mask = threadIdx.x < 32 ? 0xffffffff : 0xffff;
    int total = __reduce_add_sync(mask, i < n ? in[i] : 0);
    if (threadIdx.x % 32 == 0)
        out[blockIdx.x * 2 + threadIdx.x / 32] = total;
}
