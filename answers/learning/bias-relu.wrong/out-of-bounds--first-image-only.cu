__global__ void bias_relu(float *data, const float *bias, int channels, int pixels, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float value = data[i] + bias[i / pixels];
    data[i] = value > 0.0f ? value : 0.125f * value;
}
