// Only the writer reaches the barrier.
__global__ void rebase(int *heights, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    __shared__ int first;
    if (tid == 0) {
        first = heights[i];
        __syncthreads();
    }
    if (i < n)
        heights[i] -= first;
}
