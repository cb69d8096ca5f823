__global__ void affine(const int *in, int *out, int n)
{
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    int result = 1;
    auto add = [=](int x) mutable { result += x; };
    if (i >= n)
        return;
    for (int k = 0; k < 3; ++k)
        add(in[i]);
    out[i] = result;
}
