__constant__ int WEIGHTS[5] = {1, 4, 6, 4, 1};

__global__ void blur(const uchar4 *in, uchar4 *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int4 sum = make_int4(128, 128, 128, 128);
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            int row = min(max(y + dy, 0), height - 1), column = min(max(x + dx, 0), width - 1);
            int weight = WEIGHTS[dx + 2] * WEIGHTS[dy + 2];
            uchar4 pixel = in[row * width + column];
            sum.x += weight * pixel.x;
            sum.y += weight * pixel.y;
            sum.z += weight * pixel.z;
            sum.w += weight * pixel.w;
        }
    }
    out[y * width + x] = make_uchar4(sum.x / 256, sum.y / 256, sum.z / 256, sum.w / 256);
}
