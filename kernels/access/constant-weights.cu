__global__ void checksum(const int *digits, const int *weights, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int sum = 0;
    for (int k = 0; k < 8; k++)
        sum += weights[k] * digits[k * n + i];
    out[i] = sum % 11;
}
