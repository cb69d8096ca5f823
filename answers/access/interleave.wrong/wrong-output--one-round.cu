__global__ void add_offset(const int *in, int *out, int offset, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int total = gridDim.x * blockDim.x;
    int i = id;
    if (i < n)
        out[i] = in[i] + offset;
}
