__device__ int3 operator+(int3 a, int3 b)
{
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

__global__ void around(const short *in, short *out, int3 size)
{
    const int3 p =
        make_int3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                  blockIdx.z * blockDim.z + threadIdx.z);
    auto inside = [&](int3 q) {
        return q.x >= 0 && q.y >= 0 && q.z >= 0 && q.x < size.x && q.y < size.y && q.z < size.z;
    };
    auto index = [&](int3 q) { return q.x + size.x * (q.y + size.y * q.z); };
    if (!inside(p))
        return;
    const int3 steps[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    short sum = 0;
    for (const auto &step : steps)
        sum += in[index(inside(p + step) ? p + step : p)];
    out[index(p)] = sum;
}
