__global__ void affine(const int *in, int *out, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < n) {
        int4 v = reinterpret_cast<const int4 *>(in)[k];
        reinterpret_cast<int4 *>(out)[k] =
            make_int4(3 * v.x + 1, 3 * v.y + 1, 3 * v.z + 1, 3 * v.w + 1);
    }
    if (k < n % 4)
        out[n - 1 - k] = 3 * in[n - 1 - k] + 1;
}
