__global__ void scale_add(const int *a, const int *b, int *out, int k)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = k * a[i] + b[i];
}
