// Two threads can read the same first free cell.
__global__ void reserve(const int *length, int *start, int *used, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    start[i] = length[i] > 0 ? used[0] : -1;
    atomicAdd(used, max(length[i], 0));
}
