__global__ void locate(unsigned *place, int x, int y)
{
    int number = threadIdx.y * blockDim.x + threadIdx.x;
    if (threadIdx.x == x && threadIdx.y == y) {
        place[0] = number / warpSize;
        place[1] = number % warpSize;
    }
}
