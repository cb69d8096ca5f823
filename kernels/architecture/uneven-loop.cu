__global__ void bars(int *out, int n, int low, int tall)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int height = i % 48 == 0 ? tall : low;
    for (int y = 0; y < height; y++)
        out[y * n + i] = 1;
}
