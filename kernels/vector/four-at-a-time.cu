__global__ void negate(const int *in, int *out, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * k;
    // TODO: this is right, but makes four loads and four stores where one of each will do.
    for (int i = first; i < min(first + 4, n); i++)
        out[i] = -in[i];
}
