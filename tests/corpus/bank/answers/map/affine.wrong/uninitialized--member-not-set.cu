struct Line {
    int slope, offset;
    __device__ int operator()(int x) const
    {
        return slope * x + offset;
    }
};

template <typename F> __device__ void transform(const int *in, int *out, int n, F f)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = f(in[i]);
}

__global__ void affine(const int *in, int *out, int n)
{
    Line line;
    line.slope = 3;
    transform(in, out, n, line);
}
