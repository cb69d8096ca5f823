// The first thread of each block changes every cell, its own last.
__global__ void rebase(int *heights, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x != 0)
        return;
    for (int k = min(n, i + (int)blockDim.x) - 1; k >= i; k--)
        heights[k] -= heights[i];
}
