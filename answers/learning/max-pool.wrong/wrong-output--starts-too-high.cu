__global__ void max_pool(const float *in, float *out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int c = blockIdx.z * blockDim.z + threadIdx.z;
    int out_width = (width + 1) / 2, out_height = (height + 1) / 2;
    if (x >= out_width || y >= out_height)
        return;
    float best = -1e9f;
    for (int row = 2 * y; row < min(2 * y + 2, height); row++)
        for (int column = 2 * x; column < min(2 * x + 2, width); column++)
            best = fmaxf(best, in[(c * height + row) * width + column]);
    out[(c * out_height + y) * out_width + x] = best;
}
