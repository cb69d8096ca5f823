__global__ void largest(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] > atomicAdd(out, 0))
        atomicExch(out, in[i]);
}
