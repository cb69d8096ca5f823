template <typename T> __global__ void transpose(const T *in, T *out, int w, int h)
{
    const int2 p =
        make_int2(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y);
    if (p.x < w && p.y < h)
        out[p.x * h + p.y] = in[p.y * w + p.x];
}

template __global__ void transpose<float>(const float *, float *, int, int);
