__global__ void affine(const int *in, int *out, int n)
{
    int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 1 < n) {
        int2 v = *(const int2 *)(in + i);
        out[i] = 3 * v.x + 1;
        out[i + 1] = 3 * v.y + 1;
    } else if (i < n)
        out[i] = 3 * in[i] + 1;
}
