__global__ void smooth(const int *in, int *out, int n)
{
    __shared__ int s[68];
    int first = blockIdx.x * 64 - 2;
    for (int k = threadIdx.x; k < 68; k += 64)
        s[k] = (unsigned)(first + k) < n ? in[first + k] : 0;
    __syncthreads();
    int t = threadIdx.x, box = s[t] + s[t + 1] + s[t + 2],
        extra = t < 2 ? s[t + 64] + s[t + 65] + s[t + 66] : 0;
    s[t] = box;
    if (t < 2)
        s[t + 64] = extra;
    __syncthreads();
    if (first + 2 + t < n)
        out[first + 2 + t] = s[t] + s[t + 1] + s[t + 2];
}
