__global__ void add_offset(const int *in, int *out, int offset, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int total = gridDim.x * blockDim.x;
    for (int i = id; i < n; i += total)
        out[i] = in[i] + offset;
}
