// The second half may start inside a sector, so its requests touch 5 sectors and not 4.
__global__ void add_offset(const int *in, int *out, int offset, int n)
{
    int share = (n + gridDim.x - 1) / gridDim.x;
    int start = blockIdx.x * share, end = min(start + share, n);
    for (int i = start + threadIdx.x; i < end; i += blockDim.x)
        out[i] = in[i] + offset;
}
