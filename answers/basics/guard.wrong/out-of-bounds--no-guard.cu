__global__ void drop_negatives(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = max(in[i], 0);
}
