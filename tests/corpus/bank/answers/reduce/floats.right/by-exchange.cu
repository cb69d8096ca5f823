__global__ void total(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float carry = in[i];
    while ((carry = atomicExch(out, atomicExch(out, 0.0f) + carry)) != 0.0f) {
    }
}
