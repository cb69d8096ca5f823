__global__ void scan(const int *in, int *out, int n)
{
    __shared__ int a[128], b[128];
    int *from = a, *to = b, t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    from[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int d = 1; d < blockDim.x; d <<= 1) {
        if (t >= d)
            to[t] = from[t] + from[t - d];
        __syncthreads();
        int *old = from;
        from = to;
        to = old;
    }
    if (i < n)
        out[i] = from[t];
}
