__device__ __forceinline__ void step(int x, int &y)
{
    y = 3 * x + 1;
}

__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, y;
    if (i >= n)
        return;
    step(in[i], y);
    out[i] = y;
}
