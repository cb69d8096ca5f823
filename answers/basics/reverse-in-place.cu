__global__ void reverse(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n / 2) {
        int partner = n - 1 - i;
        int kept = data[i];
        data[i] = data[partner];
        data[partner] = kept;
    }
}
