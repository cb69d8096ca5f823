__global__ void largest(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned mask = __ballot_sync(0xffffffff, i < n);
    if (i < n) {
        int top = __reduce_max_sync(mask & 0xffff, in[i]);
        if (threadIdx.x % 32 == 0)
            atomicMax(out, top);
    }
}
