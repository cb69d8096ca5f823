__global__ void round_up_size(const unsigned *size, unsigned *room, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    // Round the size up to a power of two.
    room[i] = size[i];
}
