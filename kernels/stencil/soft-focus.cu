__constant__ int WEIGHTS[5] = {1, 4, 6, 4, 1};

__global__ void blur(const uchar4 *in, uchar4 *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    // TODO: blur it.
    out[y * width + x] = in[y * width + x];
}
