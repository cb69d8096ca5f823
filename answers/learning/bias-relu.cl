kernel void bias_relu(global float *data, global const float *bias, int channels, int pixels,
                      int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float value = data[i] + bias[i / pixels % channels];
    data[i] = value > 0.0f ? value : 0.125f * value;
}
