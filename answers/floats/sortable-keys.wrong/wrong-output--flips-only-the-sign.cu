// Leaves the negative floats in reverse order.
__global__ void make_keys(const float *in, unsigned *keys, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    keys[i] = __float_as_uint(in[i]) ^ 0x80000000u;
}
