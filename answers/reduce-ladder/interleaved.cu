constexpr int GROUP = 256;
constexpr int SLICE = 2048;

__global__ void slice_sums(const int *in, int *out, int n)
{
    __shared__ int part[GROUP];
    int t = threadIdx.x, size = blockDim.x;
    int start = blockIdx.x * SLICE, end = min(start + SLICE, n);
    int total = 0;
    for (int first = start; first < end; first += size) {
        int i = first + t;
        part[t] = i < end ? in[i] : 0;
        __syncthreads();
        for (int step = 1; step < size; step *= 2) {
            if (t % (2 * step) == 0)
                part[t] += part[t + step];
            __syncthreads();
        }
        if (t == 0)
            total += part[0];
    }
    if (t == 0)
        out[blockIdx.x] = total;
}
