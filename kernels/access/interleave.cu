__global__ void add_offset(const int *in, int *out, int offset, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int total = gridDim.x * blockDim.x;
    int chunk = (n + total - 1) / total;
    for (int i = id * chunk; i < min((id + 1) * chunk, n); i++)
        out[i] = in[i] + offset;
}
