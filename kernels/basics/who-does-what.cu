__global__ void sign_cells(int *owner, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = id; i < n; i += stride)
        owner[i] = id;
}
