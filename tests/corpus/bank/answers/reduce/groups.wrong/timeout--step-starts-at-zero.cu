__global__ void sum(const int *in, int *out, int n)
{
    __shared__ int sdata[64];
    unsigned tid = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    sdata[tid] = i < n ? in[i] : 0;
    for (unsigned s = 0; s < blockDim.x; s *= 2) {
        __syncthreads();
    }
    if (tid == 0)
        out[blockIdx.x] = sdata[0];
}
