constexpr int GROUP = 256;
constexpr int SLICE = 2048;

__global__ void slice_sums(const int *in, int *out, int n)
{
    __shared__ int part[GROUP];
    int t = threadIdx.x, size = blockDim.x;
    int start = blockIdx.x * SLICE, end = min(start + SLICE, n);
    int total = 0;
    for (int first = start; first < end; first += 2 * size) {
        int i = first + t;
        int low = i < end ? in[i] : 0;
        int high = i + size < end ? in[i + size] : 0;
        part[t] = low + high;
        __syncthreads();
        for (int step = size / 2; step > 0; step /= 2) {
            if (t < step)
                part[t] += part[t + step];
            __syncthreads();
        }
        if (t == 0)
            total += part[0];
    }
    if (t == 0)
        out[blockIdx.x] = total;
}
