struct Best {
    int value, place;
};

__device__ Best better(const Best &a, const Best &b)
{
    return b.value > a.value ? b : a;
}

__global__ void largest(const int *in, int *out, int n)
{
    __shared__ Best s[64];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t] = {i < n ? in[i] : 0, i};
#pragma unroll
    for (int d = 32; d > 0; d /= 2) {
        __syncthreads();
        if (t + d < 64)
            s[t] = better(s[t], s[t + d]);
    }
    if (t == 0)
        atomicMax(out, in[s[0].place]);
}
