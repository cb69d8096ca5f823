__constant__ int WEIGHTS[8] = {3, 7, 1, 9, 5, 2, 8, 4};

__global__ void checksum(const int *digits, const int *weights, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k < 8; k++)
        sum += WEIGHTS[i % 8] * digits[k * n + i];
    out[i] = sum % 11;
}
