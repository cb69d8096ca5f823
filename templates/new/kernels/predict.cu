__global__ void quiz(const int *in, int *out)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[3 - i] + i;
}
