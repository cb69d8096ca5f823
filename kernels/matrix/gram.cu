__global__ void gram(const int *a, int *c, int rows, int columns)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    // Sum over the rows of a. Which cells of c need computing at all?
}
