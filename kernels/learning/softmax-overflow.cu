__global__ void softmax_pairs(const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float a = expf(in[2 * i]);
    float b = expf(in[2 * i + 1]);
    out[2 * i] = a / (a + b);
    out[2 * i + 1] = b / (a + b);
}
