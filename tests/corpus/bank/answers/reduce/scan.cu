__global__ void scan(const int *in, int *out, int n)
{
    __shared__ int s[128];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t] = i < n ? in[i] : 0;
    for (int d = 1; d < 128; d *= 2) {
        __syncthreads();
        int x = t >= d ? s[t - d] : 0;
        __syncthreads();
        s[t] += x;
    }
    if (i < n)
        out[i] = s[t];
}
