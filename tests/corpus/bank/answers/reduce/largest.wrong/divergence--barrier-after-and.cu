__global__ void largest(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, x = i < n ? in[i] : 0, top = 0;
    for (int bit = 1 << 17; bit; bit >>= 1)
        if (i < n && __syncthreads_or(x >= (top | bit)))
            top |= bit;
    if (threadIdx.x == 0)
        atomicMax(out, top);
}
