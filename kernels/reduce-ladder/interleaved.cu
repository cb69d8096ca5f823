constexpr int GROUP = 256;
constexpr int SLICE = 2048;

__global__ void slice_sums(const int *in, int *out, int n)
{
    int t = threadIdx.x;
    int start = blockIdx.x * SLICE, end = min(start + SLICE, n);
    if (t == 0) {
        int total = 0;
        for (int i = start; i < end; i++)
            total += in[i];
        out[blockIdx.x] = total;
    }
}
