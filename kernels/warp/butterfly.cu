__global__ void butterfly(const int *in, int *out)
{
    int lane = threadIdx.x % 32;
    int v = in[lane];
    v = max(v, __shfl_xor_sync(0xFF, v, 4));
    v = max(v, __shfl_xor_sync(0xFF, v, 1));
    out[lane] = v;
}
