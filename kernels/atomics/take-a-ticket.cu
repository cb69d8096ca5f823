__global__ void reserve(const int *length, int *start, int *used, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    // Reserve length[i] cells, and store where they begin.
    start[i] = -1;
}
