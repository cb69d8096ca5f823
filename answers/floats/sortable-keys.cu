__global__ void make_keys(const float *in, unsigned *keys, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned bits = __float_as_uint(in[i]);
    keys[i] = (bits >> 31) ? ~bits : bits | 0x80000000u;
}
