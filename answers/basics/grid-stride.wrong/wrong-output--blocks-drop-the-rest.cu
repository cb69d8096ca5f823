__global__ void add_to_all(int *data, int amount, int n)
{
    int each = n / (gridDim.x * blockDim.x);
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int i = first; i < first + each; i++)
        data[i] += amount;
}
