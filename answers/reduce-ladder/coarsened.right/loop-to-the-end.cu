constexpr int GROUP = 256;
constexpr int SLICE = 2048;

__global__ void slice_sums(const int *in, int *out, int n)
{
    __shared__ int part[GROUP];
    int t = threadIdx.x, size = blockDim.x;
    int start = blockIdx.x * SLICE, end = min(start + SLICE, n);
    int sum = 0;
    for (int i = start + t; i < end; i += size)
        sum += in[i];
    part[t] = sum;
    __syncthreads();
    for (int step = size / 2; step > 0; step /= 2) {
        if (t < step)
            part[t] += part[t + step];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = part[0];
}
