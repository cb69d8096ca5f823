__global__ void reverse(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: decide which cells, if any, belong to this thread alone.
}
