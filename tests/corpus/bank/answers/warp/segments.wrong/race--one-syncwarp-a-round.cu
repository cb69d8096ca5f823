__global__ void segments(const int *in, int *out)
{
    __shared__ int s[64];
    int t = threadIdx.x, x = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (int d = 1; d < 8; d *= 2) {
        s[t] = x;
        __syncwarp();
        x = max(x, s[t ^ d]);
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}
