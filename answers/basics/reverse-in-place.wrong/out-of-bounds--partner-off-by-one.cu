__global__ void reverse(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 2) {
        int kept = data[i];
        data[i] = data[n - i];
        data[n - i] = kept;
    }
}
