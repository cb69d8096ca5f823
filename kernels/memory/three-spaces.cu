__global__ void share(const int *in, int *out)
{
    __shared__ int ours;
    int mine = 0;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 2) {
        ours = in[i];
        mine = 100;
    }
    __syncthreads();
    out[i] = ours + mine;
}
