constexpr unsigned FULL_MASK = 0xffffffff;
constexpr int GROUP = 256;
constexpr int SLICE = 2048;

__global__ void slice_sums(const int *in, int *out, int n)
{
    __shared__ int part[GROUP];
    int t = threadIdx.x;
    int start = blockIdx.x * SLICE, end = min(start + SLICE, n);
    int sum = 0;
    for (int k = 0; k < SLICE / GROUP; k++) {
        int i = start + k * GROUP + t;
        sum += i < end ? in[i] : 0;
    }
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(FULL_MASK, sum, step);
    if (t % 32 == 0)
        part[t / 32] = sum;
    __syncthreads();
    if (t == 0) {
        for (int warp = 1; warp < GROUP / 32; warp++)
            sum += part[warp];
        out[blockIdx.x] = sum;
    }
}
