__global__ void move(const int2 *position, const int2 *velocity, int2 *out,
                     int time, int2 corner, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    // TODO: move the point, and keep it on the screen.
    out[i] = position[i];
}
