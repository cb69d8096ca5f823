__device__ int keep_within(int x, int limit)
{
    return min(max(x, 0), limit);
}

__global__ void move(const int2 *position, const int2 *velocity, int2 *out,
                     int time, int2 corner, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int2 p = position[i], v = velocity[i];
    out[i] = make_int2(keep_within(p.x + time * v.x, corner.x),
                       keep_within(p.y + time * v.y, corner.y));
}
