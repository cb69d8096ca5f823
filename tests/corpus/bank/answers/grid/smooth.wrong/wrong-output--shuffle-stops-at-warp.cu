__global__ void smooth(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
    auto load = [=](int j) { return j >= 0 && j < n ? in[j] : 0; };
    int x = load(i), sum = 3 * x;
    for (int d = 1; d <= 2; d++) {
        int left = __shfl_up_sync(0xffffffff, x, d), right = __shfl_down_sync(0xffffffff, x, d);
        if (lane + d > 31)
            right = load(i + d);
        sum += (3 - d) * (left + right);
    }
    if (i < n)
        out[i] = sum;
}
