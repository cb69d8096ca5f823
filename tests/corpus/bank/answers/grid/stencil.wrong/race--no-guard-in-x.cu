__device__ int place(int x, int y, int z, int3 s)
{
    return (min(max(z, 0), s.z - 1) * s.y + min(max(y, 0), s.y - 1)) * s.x +
           min(max(x, 0), s.x - 1);
}

__global__ void around(const short *in, short *out, int3 size)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y,
        z = blockIdx.z * blockDim.z + threadIdx.z;
    if (y >= size.y || z >= size.z)
        return;
    int sum = 0;
    for (int d = -1; d <= 1; d += 2)
        sum += in[place(x + d, y, z, size)] + in[place(x, y + d, z, size)] +
               in[place(x, y, z + d, size)];
    out[place(x, y, z, size)] = sum;
}
