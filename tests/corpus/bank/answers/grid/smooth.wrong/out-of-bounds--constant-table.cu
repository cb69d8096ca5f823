__constant__ int weights[5] = {1, 2, 3, 2, 1};

__global__ void smooth(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    if (i >= n)
        return;
    for (int k = -2; k <= 2; k++)
        if (i + k >= 0 && i + k < n)
            sum += weights[k] * in[i + k];
    out[i] = sum;
}
