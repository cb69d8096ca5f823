__global__ void rebase(int *heights, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    if (i < n)
        heights[i] -= heights[i - tid];
}
