__global__ void affine(const int *in, int *out, int n)
{
    int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 1 < n) {
        int2 v = i > 0 ? *(const int2 *)(in + i - 1) : make_int2(0, in[0]);
        v = make_int2(v.y, in[i + 1]);
        out[i] = 3 * v.x + 1;
        out[i + 1] = 3 * v.y + 1;
    } else if (i < n)
        out[i] = 3 * in[i] + 1;
}
