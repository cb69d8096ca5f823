kernel void online_softmax(global const float *in, global float *out, int classes, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float top = -INFINITY;
    for (int k = 0; k < classes; k++)
        top = fmax(top, in[k * n + i]);
    float sum = 0.0f;
    for (int k = 0; k < classes; k++)
        sum += exp(in[k * n + i] - top);
    for (int k = 0; k < classes; k++)
        out[k * n + i] = exp(in[k * n + i] - top) / sum;
}
