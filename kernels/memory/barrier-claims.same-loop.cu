__global__ void same_loop(int *out)
{
    int tid = threadIdx.x;
    for (int k = 1; k < 8; k *= 2)
        __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = tid;
}
