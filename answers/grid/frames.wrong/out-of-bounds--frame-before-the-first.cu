__global__ void changes(const int *video, int *out, int width, int height,
                        int frames)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= width || y >= height || z >= frames)
        return;
    int i = (z * height + y) * width + x;
    int before = video[i - width * height];
    out[i] = z > 0 ? video[i] - before : video[i];
}
