__global__ void clear_range(int *out, int first, int end)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if ((i >= first) & (i < end))
        out[i] = 0;
}
