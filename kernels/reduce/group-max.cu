__global__ void group_max(const int *in, int *out, int n)
{
    extern __shared__ int part[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int tid = threadIdx.x;
    // Fill part, fold it in halves, and let one thread store the result.
}
