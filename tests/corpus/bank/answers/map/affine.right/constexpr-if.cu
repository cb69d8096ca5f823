template <int N> __device__ int times(int x)
{
    if constexpr (N == 1)
        return x;
    else
        return x + times<N - 1>(x);
}

__global__ void affine(const int *in, int *out, int n)
{
    if (const int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
        out[i] = times<3>(in[i]) + 1;
}
