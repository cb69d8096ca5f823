__global__ void affine(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int terms[3];
    for (int k = 0; k < 3; k++)
        terms[k] = in[i];
    int y = 1;
    for (int t : terms)
        y += t;
    out[i] = y;
}
