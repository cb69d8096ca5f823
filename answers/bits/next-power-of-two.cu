__global__ void round_up_size(const unsigned *size, unsigned *room, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned wanted = max(size[i], 1u);
    room[i] = 1u << (32 - __clz(wanted - 1));
}
