extern "C" __global__ void __launch_bounds__(32) affine(const int *in, int *out, int n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < (size_t)n)
        out[i] = __mul24(in[i], 3) + 1;
}
