__global__ void segments(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    long long x = in[i];
    double top = x;
    for (int k = 1; k < 8; k++)
        top = fmax(top, (double)__shfl_sync(0xffffffff, x, threadIdx.x + k, 8));
    int same;
    __match_all_sync(0xffu << (threadIdx.x & 24), top, &same);
    out[i] = same ? (int)top : -1;
}
