__global__ void sum(const int *in, int *out, int n)
{
    extern __shared__ int s[];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t] = i < n ? in[i] : 0;
    __syncthreads();
    if (t < 32) {
        unsigned mask = blockDim.x < 32 ? (1u << blockDim.x) - 1 : 0xffffffff;
        volatile int *v = s;
        for (int d = blockDim.x / 2; d > 0; d /= 2) {
            if (t < d)
                v[t] += v[t + d];
            __syncwarp(mask);
        }
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}
