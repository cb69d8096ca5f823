__device__ int times(int x, int k)
{
    return k == 0 ? 0 : x + times(x, k - 1);
}

__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = times(in[i], 3) + 1;
}
