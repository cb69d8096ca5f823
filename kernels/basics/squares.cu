__global__ void squares(int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = 0; // TODO: store the square of i in place of 0.
}
