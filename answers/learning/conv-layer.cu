__global__ void conv_layer(const float *in, const float *weights, const float *bias, float *out,
                           int width, int height, int channels, int size)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int f = blockIdx.z * blockDim.z + threadIdx.z;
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
