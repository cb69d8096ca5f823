__global__ void bias_relu(float *data, const float *bias, int channels, int pixels, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // Add the bias of this cell's channel, and apply the leaky ReLU.
}
