__global__ void store_turned(int *out)
{
    int tx = threadIdx.x, ty = threadIdx.y;
    out[tx * 64 + ty] = 1;
}
