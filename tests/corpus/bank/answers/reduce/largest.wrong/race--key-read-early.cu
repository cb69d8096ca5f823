__global__ void largest(const int *in, int *out, int n)
{
    __shared__ unsigned long long best;
    if (threadIdx.x == 0)
        best = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicMax(&best, (unsigned long long)in[i] << 32 | i);
    if (threadIdx.x == 0)
        atomicMax(out, in[best & 0xffffffff]);
}
