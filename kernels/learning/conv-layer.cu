__global__ void conv_layer(const float *in, const float *weights, const float *bias, float *out,
                           int width, int height, int channels, int size)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int f = blockIdx.z * blockDim.z + threadIdx.z;
    // Apply filter f to the window around (x, y), in all channels.
}
