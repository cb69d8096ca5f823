__global__ void largest(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = i < n ? in[i] : 0, low = 0, high = 1 << 17;
    while (low < high) {
        int middle = (low + high) / 2;
        if (__syncthreads_and(x <= middle))
            high = middle;
        else
            low = middle + 1;
    }
    if (x == low)
        atomicMax(out, x);
}
