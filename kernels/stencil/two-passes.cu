__device__ int pixel(const int *in, int x, int y)
{
    return x >= 0 && x < 3 && y >= 0 && y < 3 ? in[3 * y + x] : 0;
}

__global__ void convolve(const int *in, int *out, int3 weights, int dx, int dy)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    out[3 * y + x] = weights.x * pixel(in, x + dx, y + dy)
                   + weights.y * pixel(in, x, y)
                   + weights.z * pixel(in, x - dx, y - dy);
}
