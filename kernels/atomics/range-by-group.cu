__global__ void find_range(const int *in, int *lowest, int *highest, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        atomicMin(lowest, in[i]);
        atomicMax(highest, in[i]);
    }
}
