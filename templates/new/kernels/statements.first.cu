__global__ void probe(int *out)
{
    out[0] = blockIdx.x * blockDim.x + threadIdx.x;
}
