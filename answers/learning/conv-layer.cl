kernel void conv_layer(global const float *in, global const float *weights,
                       global const float *bias, global float *out, int width, int height,
                       int channels, int size)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int f = get_global_id(2);
    if (x >= width || y >= height)
        return;
    float sum = bias[f];
    for (int c = 0; c < channels; c++)
        for (int j = 0; j < size; j++)
            for (int i = 0; i < size; i++) {
                int row = y + j - size / 2, column = x + i - size / 2;
                if (row >= 0 && row < height && column >= 0 && column < width)
                    sum += weights[((f * channels + c) * size + j) * size + i] *
                           in[(c * height + row) * width + column];
            }
    out[(f * height + y) * width + x] = sum;
}
