// The loads are coarsened, but one thread adds all 256 sums.
__global__ void slice_sums(const int *in, int *out, int n)
{
    __shared__ int part[256];
    int t = threadIdx.x, start = blockIdx.x * 2048, sum = 0;
    for (int i = start + t; i < min(start + 2048, n); i += 256)
        sum += in[i];
    part[t] = sum;
    __syncthreads();
    if (t == 0) {
        for (int k = 1; k < 256; k++)
            sum += part[k];
        out[blockIdx.x] = sum;
    }
}
