__global__ void true_for_all(int *out)
{
    int tid = threadIdx.x;
    if (tid < 8)
        __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = tid;
}
