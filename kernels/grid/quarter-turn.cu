__global__ void turn(const int *in, int *out, int width, int height)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: split i into a row and a column, and move one cell.
}
