__global__ void mark(int *out, int every)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % every == 0)
        out[i] = 1;
}
