__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = __float2int_rn(fmaf(3.0f, in[i], 1.0f));
}
