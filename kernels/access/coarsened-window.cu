__global__ void sum3(const int *in, int *out, int rows)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int strip = blockIdx.y * blockDim.y + threadIdx.y;
    int first = strip * rows;
    int a = in[first * 32 + x];
    int b = in[(first + 1) * 32 + x];
    for (int y = first; y < first + rows; y++) {
        int c = in[(y + 2) * 32 + x];
        out[y * 32 + x] = a + b + c;
        a = b;
        b = c;
    }
}
