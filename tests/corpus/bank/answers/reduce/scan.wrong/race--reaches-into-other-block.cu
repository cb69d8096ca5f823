__global__ void scan(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i];
    for (int d = 1; d < blockDim.x; d *= 2) {
        __syncthreads();
        int x = i < n && i >= d ? out[i - d] : 0;
        __syncthreads();
        if (i < n)
            out[i] += x;
    }
}
