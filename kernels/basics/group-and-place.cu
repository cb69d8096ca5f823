__global__ void label(int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int block = blockIdx.x;
    int place = threadIdx.x;
    out[i] = 10 * block + place;
}
