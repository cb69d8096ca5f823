__global__ void drop_header(const int *in, int *out, int skip)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[skip + i];
}
