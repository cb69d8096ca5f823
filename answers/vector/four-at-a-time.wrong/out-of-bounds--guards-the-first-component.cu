__global__ void negate(const int *in, int *out, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * k;
    if (first < n) {
        int4 v = reinterpret_cast<const int4 *>(in)[k];
        reinterpret_cast<int4 *>(out)[k] = make_int4(-v.x, -v.y, -v.z, -v.w);
    } else {
        for (int i = first; i < n; i++)
            out[i] = -in[i];
    }
}
