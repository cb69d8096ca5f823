__inline__ __device__ float warpSum(float v)
{
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        v += __shfl_down_sync(0xffffffff, v, offset);
    return v;
}

__global__ void total(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = warpSum(i < n ? in[i] : 0.0f);
    if ((threadIdx.x & 31) == 0)
        atomicAdd(out, v);
}
