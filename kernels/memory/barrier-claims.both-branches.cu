__global__ void both_branches(int *out)
{
    int tid = threadIdx.x;
    if (tid < 4)
        __syncthreads();
    else
        __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = tid;
}
