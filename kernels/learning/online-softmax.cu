__global__ void online_softmax(const float *in, float *out, int classes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float top = -INFINITY;
    for (int k = 0; k < classes; k++)
        top = fmaxf(top, in[k * n + i]);
    float sum = 0.0f;
    for (int k = 0; k < classes; k++)
        sum += expf(in[k * n + i] - top);
    for (int k = 0; k < classes; k++)
        out[k * n + i] = expf(in[k * n + i] - top) / sum;
}
