__global__ void by_group(int *out)
{
    int tid = threadIdx.x;
    if (blockIdx.x == 0)
        __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = tid;
}
