__global__ void changes(const int *video, int *out, int width, int height,
                        int frames)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= width || y >= height || z >= frames)
        return;
    int i = (z * height + y) * width + x;
    int before = z > 0 ? video[i - width * height] : 0;
    out[i] = video[i] - before;
}
