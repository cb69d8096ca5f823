__global__ void strided_loop(int *out)
{
    int tid = threadIdx.x;
    for (int k = tid; k < 12; k += 8)
        __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = tid;
}
