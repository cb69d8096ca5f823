__global__ void add_to_all(int *data, int amount, int n)
{
    // TODO: this reaches only as many cells as there are threads.
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] += amount;
}
