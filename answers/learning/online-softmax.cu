__global__ void online_softmax(const float *in, float *out, int classes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float top = -INFINITY, sum = 0.0f;
    for (int k = 0; k < classes; k++) {
        float score = in[k * n + i];
        if (score == -INFINITY)
            continue;
        float next = fmaxf(top, score);
        sum = sum * expf(top - next) + expf(score - next);
        top = next;
    }
    for (int k = 0; k < classes; k++)
        out[k * n + i] = expf(in[k * n + i] - top) / sum;
}
