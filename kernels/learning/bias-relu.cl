kernel void bias_relu(global float *data, global const float *bias, int channels, int pixels,
                      int n)
{
    int i = get_global_id(0);
    // Add the bias of this cell's channel, and apply the leaky ReLU.
}
