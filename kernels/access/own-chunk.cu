__global__ void chunk_sums(const int *in, int *out, int chunk)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = 0;
    for (int k = 0; k < chunk; k++)
        sum += in[i * chunk + k];
    out[i] = sum;
}
