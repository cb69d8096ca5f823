__global__ void add_to_all(int *data, int amount, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x)
        data[i] += amount;
}
