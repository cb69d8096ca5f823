__global__ void make_keys(const float *in, unsigned *keys, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    // These bits are in the right order only among positive floats.
    keys[i] = __float_as_uint(in[i]);
}
