#define R 2

__global__ void smooth(const int *in, int *out, int n)
{
    __shared__ int s[64 + 2 * R];
    int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x + R;
    s[t] = i < n ? in[i] : 0;
    if (threadIdx.x < R) {
        if (i >= R)
            s[t - R] = in[i - R];
        s[t + 64] = i + 64 < n ? in[i + 64] : 0;
    }
    __syncthreads();
    if (i < n)
        out[i] = s[t - 2] + 2 * s[t - 1] + 3 * s[t] + 2 * s[t + 1] + s[t + 2];
}
