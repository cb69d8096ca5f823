kernel void online_softmax(global const float *in, global float *out, int classes, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float top = -INFINITY, sum = 0.0f;
    for (int k = 0; k < classes; k++) {
        float score = in[k * n + i];
        float next = fmax(top, score);
        sum = sum * exp(top - next) + exp(score - next);
        top = next;
    }
    for (int k = 0; k < classes; k++)
        out[k * n + i] = exp(in[k * n + i] - top) / sum;
}
