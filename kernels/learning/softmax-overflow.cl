kernel void softmax_pairs(global const float *in, global float *out)
{
    int i = get_global_id(0);
    float a = exp(in[2 * i]);
    float b = exp(in[2 * i + 1]);
    out[2 * i] = a / (a + b);
    out[2 * i + 1] = b / (a + b);
}
