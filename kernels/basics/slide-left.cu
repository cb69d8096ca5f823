__global__ void slide(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i + 1 < n)
        data[i] = data[i + 1];
}
