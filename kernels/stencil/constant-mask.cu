__global__ void convolve(const int *in, const int *mask, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k < 7; k++)
        sum += mask[k] * in[i + k - 3];
    out[i] = sum;
}
