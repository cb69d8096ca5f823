__global__ void drop_negatives(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int value = in[i];
    if (i < n)
        out[i] = max(value, 0);
}
