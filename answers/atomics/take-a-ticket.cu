__global__ void reserve(const int *length, int *start, int *used, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    start[i] = length[i] > 0 ? atomicAdd(used, length[i]) : -1;
}
