__global__ void sum(const int *in, int *out, int n)
{
    __shared__ int sdata[64];
    unsigned tid = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    sdata[tid] = i < n ? in[i] : 0;
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        __syncthreads();
        if (tid % (2 * s) == 0)
            sdata[tid] += sdata[tid + s];
    }
    if (tid == 0)
        out[blockIdx.x] = sdata[0];
}
