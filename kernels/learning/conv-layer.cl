kernel void conv_layer(global const float *in, global const float *weights,
                       global const float *bias, global float *out, int width, int height,
                       int channels, int size)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int f = get_global_id(2);
    // Apply filter f to the window around (x, y), in all channels.
}
