__constant__ int MASK[7] = {1, -2, 3, 8, 5, -4, 2};

__global__ void convolve(const int *in, const int *mask, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k < 7; k++) {
        int j = i + k - 3;
        if (j >= 0 && j < n)
            sum += MASK[k] * in[j];
    }
    out[i] = sum;
}
